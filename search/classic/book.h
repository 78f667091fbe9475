// An opening book made from game records, and a player that follows one.
#pragma once

#include <filesystem>
#include <memory>
#include <unordered_map>

#include "search/player.h"

namespace tengen {

class Book {
 public:
  // Only this many moves of each game go in.
  static constexpr int kDepth = 40;

  // Reads a record file of any format, whose games must be under `rules`.
  Book(const std::filesystem::path& file, const Rules& rules);

  // The move played most often from this position or a mirror image of it, if any.
  Point find(const Position& position) const;

 private:
  // Maps a position's canonical hash to its moves in that orientation, each with a count.
  std::unordered_map<std::uint64_t, std::vector<std::pair<Point, int>>> moves_;
};

// Plays from the book, except where that would miss a win or a forced block or the search is
// focused on some moves, and otherwise asks another player.
class BookPlayer : public Player {
 public:
  BookPlayer(std::shared_ptr<const Book> book, std::unique_ptr<Player> player)
      : book_(std::move(book)), player_(std::move(player)) {}

  void new_game(std::uint64_t seed) override { player_->new_game(seed); }
  bool can_focus() const override { return player_->can_focus(); }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;
  void ponder(const Position& position, const std::stop_token& stop) override {
    player_->ponder(position, stop);
  }

 private:
  std::shared_ptr<const Book> book_;
  std::unique_ptr<Player> player_;
};

}  // namespace tengen
