// A session with its engines, which think in the background, and with the time passing.
#pragma once

#include <future>
#include <mutex>

#include "arena/players/roster.h"
#include "frontends/session/session.h"

namespace tengen {

// By seat; one without an entrant is a person's.
using Entrants = std::array<std::optional<Entrant>, 2>;

// What a person may not do is an InputError, which changes nothing.
class Table {
 public:
  struct Opinion {
    // Whose move it was about.
    Color side = Color::Black;
    Decision decision;
  };

  // The session's seats get the entrants' names.
  Table(Session session, const Entrants& entrants, PlayerContext context, std::uint64_t seed);
  Table(const Table&) = delete;
  ~Table() { stop_thinking(); }

  const Session& session() const { return session_; }
  const Position& position() const { return session_.position(); }
  const PlayerContext& context() const { return context_; }
  // Those that a rematch has replaced.
  const std::vector<Record>& earlier_games() const { return earlier_games_; }
  // The session's, or that an engine is thinking.
  std::string state() const;
  // The newest, from an engine or a hint.
  std::optional<Opinion> opinion() const;
  // Empty unless a hint for this position has come.
  const std::vector<std::string>& hint() const { return hint_; }

  // Lets the time pass, plays an engine's turn if it is ready, and starts the next. Call it often.
  void advance();
  // Waits for the hint or the engine's turn that is due, and returns its words.
  std::vector<std::string> finish_thinking();

  // Whatever was under way is dropped if that goes through.
  void change(const std::function<void(Session&)>& action);
  void ask_for_hint();
  // `player` may also be a difficulty.
  void seat(int seat, std::string_view player);
  // The seat of the only engine; or else White's.
  int opponent() const;
  void rematch();
  // Returns what the format could not hold.
  std::string save(const std::filesystem::path& file) const;

 private:
  struct Thinker {
    Entrant entrant;
    std::unique_ptr<Player> player;
    std::unique_ptr<Player> negotiator{};
  };
  // A turn, or under an opening rule the words.
  struct Thought {
    std::vector<Point> turn{};
    std::vector<std::string> words{};
  };

  void pass_time();
  void start_thinking(Thinker& thinker, const Limits& allowance);
  void stop_thinking();
  std::vector<std::string> take_thought();

  Session session_;
  PlayerContext context_;
  Random random_;
  std::array<std::optional<Thinker>, 2> engines_;
  std::optional<Thinker> adviser_;
  std::vector<Record> earlier_games_;
  std::vector<std::string> hint_;
  Stopwatch since_charged_;

  mutable std::mutex opinion_lock_;
  std::optional<Opinion> opinion_;
  std::stop_source stop_;
  std::future<Thought> thought_;
};

}  // namespace tengen
