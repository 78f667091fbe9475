// Tengen's own players and self-play, with the same guarantees as tengen.h. They have their own
// header, so that their names cannot clash in a program that includes only that one.
#pragma once

#include "tengen.h"

#pragma GCC visibility push(default)

namespace tengen::v1 {

// Returns a name such as "h8".
std::string to_string(Point point);

// The cores that this process may run on, or fewer under a CPU quota, as in a container.
int usable_cores();

// Lets another thread end a long call early. Its copies share one request.
class Stop {
 public:
  Stop();
  void request() const;

 private:
  friend struct Internals;
  struct State;
  std::shared_ptr<State> state_;
};

struct AnalysisSettings {
  // Move lists: points that the turn may not use, and the only ones to try for its first stone.
  std::string exclude{};
  std::string only{};
  // MultiPV: this many of the best moves get equal shares of the search.
  int lines = 1;
};

// One of Tengen's own players. It serves one thread at a time, and any game that it can play.
class Engine final : public Player {
 public:
  // `player` is written as on the command line, such as "runs/gomoku,nodes=800".
  explicit Engine(const std::string& player);
  ~Engine() override;

  void new_game(std::uint64_t seed) override;
  // `milliseconds` applies only if the player has no limit of its own.
  Point choose(const Game& game, double milliseconds) override;
  Point choose(const Game& game, double milliseconds, const Stop& stop);
  // The JSON of `tengen analyze --json`.
  std::string analyze(const Game& game, const AnalysisSettings& settings = {},
                      const Stop& stop = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// After a stop, it counts the games that were finished.
Rating rate(const std::function<std::unique_ptr<Player>()>& make_player,
            const MatchSettings& settings, const Stop& stop);

struct ExampleSettings {
  // A .safetensors file, a run's directory, or "net" for the shipped one.
  std::string net = "net";
  // An empty name means the net's own game.
  std::string game{};
  int games = 64;
  // The simulations of the search for each stone.
  int simulations = 32;
  std::uint64_t seed = 1;
  int threads = 1;
};

// Each list has an entry for each position that was searched. Values are for the side to move.
struct Examples {
  int width = 0;
  int height = 0;
  // The net's input, laid out as in Game::planes.
  std::vector<std::uint8_t> planes{};
  // The policy target, indexed [y][x] and then, in a game that has one, for the pass. It is all
  // zeros in a lost position.
  std::vector<float> policy{};
  // The value target, and the game's result, or its last search value if it was cut off.
  std::vector<float> value{};
  std::vector<float> result{};
  // The number of the position's game.
  std::vector<std::int32_t> game{};
};

// Plays as training does. The games do not depend on the threads.
Examples self_play(const ExampleSettings& settings, const Stop& stop = {});

}  // namespace tengen::v1

#pragma GCC visibility pop
