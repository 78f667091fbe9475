// Wins by continuous threats: fours and threes (VCT), and Connect6's double threats. The attacker
// tries only threats and the defender every answer, so a win that it finds is a proof.
#pragma once

#include <unordered_map>

#include "search/tactics/assess.h"
#include "search/tactics/vcf_solver.h"

namespace tengen {

class ThreatSolver {
 public:
  // The budget must outlive it.
  explicit ThreatSolver(const Budget& budget) : budget_(budget) {}

  // A win for `attacker`, who need not be to move, against the longest defence that was seen: all
  // the stones up to the winning one. Empty if none was found.
  std::vector<Point> find_win(const Position& position, Color attacker);
  std::int64_t nodes() const { return nodes_ + fours_.total_nodes(); }

 private:
  struct Outcome {
    bool wins = false;
    bool by_fours = false;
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
  FourSolver fours_;
  Color attacker_ = Color::Black;
  // Whether a move that only prepares a win by fours counts as a threat too.
  bool quiet_threats_ = false;
  bool wants_more_depth_ = false;
  bool aborted_ = false;
  int root_stones_ = 0;
  std::int64_t nodes_ = 0;
  std::unordered_map<std::uint64_t, Outcome> known_;
};

// The start of a win by threats for the side to move, if a quarter of the turn's budget finds one.
std::optional<Decision> decide_by_threats(const Position& position, const Budget& whole_turn);

}  // namespace tengen
