// The classic baseline: iterative deepening over whole turns, with a transposition table, killer
// and history ordering, and the shared tactics at every node.
#pragma once

#include <unordered_map>

#include "search/classic/transposition_table.h"
#include "search/player.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

enum class Algorithm : std::uint8_t { PrincipalVariation, Mtdf, Plain };

struct AlphaBetaSettings {
  Algorithm algorithm = Algorithm::PrincipalVariation;
  // Turns on forward pruning, reductions, extensions, and VCF and VCT searches. Without them the
  // score is minimax's over list_turns, with `assess` and the evaluation at the horizon.
  bool selective = true;
  std::size_t table_bytes = std::size_t{16} << 20;
  // Each evaluation is shifted by up to this much, at random, with a new seed in each game.
  int noise = 0;
};

class AlphaBeta : public Player {
 public:
  // A game that is won when stone number n is placed scores kWinScore - n.
  static constexpr int kWinScore = 30000;

  AlphaBeta(const Rules& rules, const AlphaBetaSettings& settings);

  void new_game(std::uint64_t seed) override;
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

  // The score of the last decision, for the side that was to move.
  int score() const { return score_; }

 private:
  // What `search` passes to its loop over the turns of one node.
  struct Frame {
    int depth;
    int ply;
    bool forced;
    Turn hash_turn;
  };
  struct Level {
    std::vector<RankedTurn> turns;
    Turn killer;
  };

  int evaluate() const;
  int search_root(int depth);
  int search(int depth, int alpha, int beta, int ply);
  std::optional<int> static_cutoff(const Assessment& assessment, int depth, int beta,
                                   bool null_window);
  std::pair<int, Turn> search_turns(const Frame& frame, int alpha, int beta);
  int search_after(const Frame& frame, int index, int alpha, int beta);
  int checked_for_vct(int score);
  void rank_turns(const Frame& frame);
  void update_killer_and_history(Turn turn, const Frame& frame);
  int score_of(Proof proof) const;
  void play(Turn turn);
  void undo(Turn turn);
  std::vector<Point> principal_variation();

  AlphaBetaSettings settings_;
  ShapeBoard board_;
  TranspositionTable table_;
  VcfSolver vcf_;
  std::vector<Level> levels_;
  std::array<std::array<int, Point::kSlots>, 2> history_{};
  // Maps the hash after a root turn to the length of the opponent's VCT, or to 0.
  std::unordered_map<std::uint64_t, int> refutations_;
  Budget budget_{{}, {}};
  std::uint64_t seed_ = 0;
  std::int64_t nodes_ = 0;
  bool aborted_ = false;
  Turn best_;
  int score_ = 0;
};

}  // namespace tengen
