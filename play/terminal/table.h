// A game between any mix of people and engines, in which the engines think in the background.
#pragma once

#include <future>
#include <mutex>

#include "play/seats.h"
#include "players/roster.h"

namespace tengen::terminal {

// What a person may not do is an InputError, which changes nothing.
class Table {
 public:
  struct Opinion {
    // Whose move it was about.
    Color side = Color::Black;
    Decision decision;
  };

  Table(const Position& start, const Seats& seats, Equipment equipment, std::uint64_t seed);
  Table(const Table&) = delete;
  ~Table() { stop_thinking(); }

  const Position& position() const { return position_; }
  std::string name(Color color) const;
  bool is_person(Color color) const { return !seats_[index_of(color)]; }
  bool is_over() const { return position_.is_over() || !ending_.empty(); }
  bool is_paused() const { return paused_; }
  // Such as "White to move."
  std::string state() const;
  double seconds_used(Color color) const;
  // The newest, from an engine or a hint.
  std::optional<Opinion> opinion() const;
  // Empty unless a hint for this position has come.
  const std::vector<Point>& hint() const { return hint_; }

  // Plays an engine's turn if it is ready, and starts the next one. Call it often.
  void advance();
  void place(std::span<const Point> points);
  void undo();
  void redo();
  void ask_for_hint();
  void resign();
  void toggle_pause();
  // `player` may also be a difficulty.
  void seat(Color color, std::string_view player);
  // The side of the only engine; or else White.
  Color opponent() const;
  void rematch();
  void save(const std::filesystem::path& file) const;

 private:
  void take_seat(Color color, const std::optional<Entrant>& entrant);
  void start_thinking(Player& player, const Limits& limits);
  void stop_thinking();
  void go_to(const Position& position);
  void check_persons_turn() const;

  Position start_;
  Position position_;
  Equipment equipment_;
  Random random_;
  Seats seats_;
  std::array<std::unique_ptr<Player>, 2> players_;
  std::unique_ptr<Player> adviser_;
  // What undo has left, the latest last.
  std::vector<Position> undone_;
  // Why the side to move has lost, if not on the board.
  std::string ending_;
  bool paused_ = false;
  std::vector<Point> hint_;
  std::array<double, 2> seconds_{};
  Stopwatch turn_clock_;

  mutable std::mutex opinion_lock_;
  std::optional<Opinion> opinion_;
  std::stop_source stop_;
  std::future<Decision> thought_;
};

}  // namespace tengen::terminal
