// Exact play on small boards, from a table of every position that can follow.
#pragma once

#include "search/player.h"
#include "support/random.h"

namespace tengen {

class ExactSolver {
 public:
  static constexpr int kMostPoints = 16;

  // The proof and the chances are for the side to move.
  struct Verdict {
    Proof proof;
    // These are the chances if both sides play at random from here.
    float win_chance = 0;
    float loss_chance = 0;
  };

  // Whether the board has at most kMostPoints, and its stones stay.
  static bool suits(const Rules& rules);

  // A game that it does not suit is an InputError.
  explicit ExactSolver(const Rules& rules);

  // The result is for the player of `move`. Its proof is unknown if the time ran out.
  Verdict after_move(const Position& position, Point move, const Budget& budget);
  // Best play on both sides, to the end of the game.
  std::vector<Point> best_line(Position position, const Budget& budget);
  std::int64_t positions() const { return filled_; }

 private:
  // The board at two bits a point, under each symmetry.
  using Images = std::array<std::uint32_t, 8>;
  struct Entry {
    std::uint64_t key = 0;
    Verdict verdict;
  };

  Images with_stone(Images images, Point point, Color color) const;
  Verdict after(Position& position, const Images& images, Point move, const Budget& budget);
  Verdict solve(Position& position, const Images& images, const Budget& budget);
  Entry& slot_of(std::uint64_t key);
  void store(const Entry& entry);

  Rules rules_;
  // For each cell, the lower of its two bits in each image.
  std::array<Images, kMostPoints> bits_{};
  // The transposition table uses open addressing, and key 0 marks a free slot.
  std::vector<Entry> table_;
  std::int64_t filled_ = 0;
};

class PerfectPlayer : public Player {
 public:
  // Among moves of equal exact value, Bold takes the best chance to win and Safe the least to lose.
  enum class Style : std::uint8_t { Bold, Safe };

  PerfectPlayer(const Rules& rules, Style style) : solver_(rules), style_(style) {}

  void new_game(std::uint64_t seed) override { random_ = Random(seed); }
  // It ignores the limits: only its first decision takes any time.
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

 private:
  std::vector<Candidate> ranked_moves(const Position& position, const Budget& budget);

  ExactSolver solver_;
  Style style_;
  Random random_{0};
};

}  // namespace tengen
