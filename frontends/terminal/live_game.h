// A game in progress in the terminal: a session with running clocks, and with engines that think in
// the background.
#pragma once

#include <future>
#include <mutex>

#include "arena/players/roster.h"
#include "frontends/session/session.h"

namespace tengen {

// The engines, by seat. A seat without an entrant is a human's.
using Entrants = std::array<std::optional<Entrant>, 2>;

// An action that is not allowed is an InputError, and changes nothing.
class LiveGame {
 public:
  struct Analysis {
    // The side to move in the analysed position.
    Color side = Color::Black;
    Decision decision;
  };

  // The session's seats get the entrants' names.
  LiveGame(Session session, const Entrants& entrants, PlayerContext context, std::uint64_t seed);
  LiveGame(const LiveGame&) = delete;
  ~LiveGame() { stop_thinking(); }

  const Session& session() const { return session_; }
  const Position& position() const { return session_.position(); }
  const PlayerContext& context() const { return context_; }
  // The games that rematches have replaced.
  const std::vector<Record>& earlier_games() const { return earlier_games_; }
  // The status line: the session's state, or that an engine is thinking.
  std::string state() const;
  // The latest analysis, from an engine or a hint.
  std::optional<Analysis> analysis() const;
  // Empty unless a hint for this position has come.
  const std::vector<std::string>& hint() const { return hint_; }

  // Updates the clocks, plays an engine's turn if it is ready, and starts the next. Call it often.
  void advance();
  // Waits for the hint or the engine's turn that is due, and returns its moves or opening steps.
  std::vector<std::string> finish_thinking();

  // Applies `action`. If it succeeds, any running search is cancelled.
  void change(const std::function<void(Session&)>& action);
  void ask_for_hint();
  // `player` may also be a difficulty.
  void seat(int seat, std::string_view player);
  // Returns the seat of the only engine, or else White's seat.
  int opponent() const;
  void rematch();
  // Returns a warning of anything that the file's format could not hold.
  std::string save(const std::filesystem::path& file) const;

 private:
  struct SeatedEngine {
    Entrant entrant;
    std::unique_ptr<Player> player;
    std::unique_ptr<Player> negotiator{};
  };
  // A search gives a turn, or under an opening rule the words of its steps.
  struct SearchResult {
    std::vector<Point> turn{};
    std::vector<std::string> words{};
  };

  void update_clocks();
  void start_thinking(SeatedEngine& engine, const Limits& allowance);
  void stop_thinking();
  std::vector<std::string> take_result();

  Session session_;
  PlayerContext context_;
  Random random_;
  std::array<std::optional<SeatedEngine>, 2> engines_;
  std::optional<SeatedEngine> hint_engine_;
  std::vector<Record> earlier_games_;
  std::vector<std::string> hint_;
  Stopwatch since_charged_;

  mutable std::mutex analysis_lock_;
  std::optional<Analysis> analysis_;
  std::stop_source stop_;
  std::future<SearchResult> search_;
};

}  // namespace tengen
