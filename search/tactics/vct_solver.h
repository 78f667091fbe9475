// Finds a VCT (victory by continuous threats: fours and threes), or Connect6's double threats, for
// alpha-beta. The attacker tries only threats and the defender every answer, so a win is a proof.
#pragma once

#include <unordered_map>

#include "search/tactics/assess.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

class VctSolver {
 public:
  // The budget must outlive the solver.
  explicit VctSolver(const Budget& budget) : budget_(budget) {}

  // A win for `attacker`, who need not be to move, against the longest defence that was seen: all
  // the stones up to the winning one. Empty if none was found.
  std::vector<Point> find_win(const Position& position, Color attacker);
  std::int64_t nodes() const { return nodes_ + vcf_.total_nodes(); }

 private:
  struct Outcome {
    bool wins = false;
    bool by_vcf = false;
    // For a failure, how many threats were allowed.
    int threats = 0;
    int stones = 0;
    Point move{};
  };

  bool deepen(Position& position, const Budget& budget);
  Outcome prove(Position& position, int threats);
  Outcome attack(Position& position, const Assessment& assessment, int threats);
  Outcome defend(Position& position, const Assessment& assessment, int threats);
  Outcome try_defences(Position& position, const PointSet& moves, int threats, Outcome longest);
  void play_out(Position& position);

  const Budget& budget_;
  const Budget* stage_budget_ = nullptr;
  VcfSolver vcf_;
  Color attacker_ = Color::Black;
  // Whether a move that only prepares a VCF counts as a threat too.
  bool quiet_threats_ = false;
  bool wants_more_depth_ = false;
  bool aborted_ = false;
  int root_stones_ = 0;
  std::int64_t nodes_ = 0;
  std::unordered_map<std::uint64_t, Outcome> known_;
};

// The first turn of a VCT for the side to move, if a quarter of the turn's budget finds one.
std::optional<Decision> decide_by_vct(const Position& position, const Budget& whole_turn);

}  // namespace tengen
