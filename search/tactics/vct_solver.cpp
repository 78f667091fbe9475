#include "search/tactics/vct_solver.h"

#include "search/tactics/threat_points.h"

namespace tengen {
namespace {

constexpr int kVcfNodesPerThreat = 100;
constexpr int kMaxThreats = 40;
constexpr int kNodesWithoutLimit = 100'000;
constexpr int kThreatsPerClockReading = 16;
// This many entries take about 25 MB. Beyond that only wins are kept, to read the line from.
constexpr std::size_t kMaxKnown = 500'000;

}  // namespace

std::vector<Point> VctSolver::find_win(const Position& position, Color attacker) {
  attacker_ = attacker;
  root_stones_ = position.stone_count();
  known_.clear();
  Position current = position;
  const bool has_quiet_threats = position.rules().stones_per_turn == 1;
  quiet_threats_ = false;
  bool wins = deepen(current, budget_.share(has_quiet_threats ? 0.4 : 1));
  if (!wins && has_quiet_threats) {
    std::erase_if(known_, [](const auto& entry) { return !entry.second.wins; });
    quiet_threats_ = true;
    wins = deepen(current, budget_);
  }
  if (!wins) return {};
  play_out(current);
  return current.move_list(position.move_count());
}

bool VctSolver::deepen(Position& position, const Budget& budget) {
  stage_budget_ = &budget;
  aborted_ = false;
  wants_more_depth_ = true;
  for (int threats = 0; threats <= kMaxThreats && wants_more_depth_ && !aborted_; ++threats) {
    wants_more_depth_ = false;
    if (prove(position, threats).wins) return true;
  }
  return false;
}

VctSolver::Outcome VctSolver::prove(Position& position, int threats) {
  if (position.is_over()) return {.wins = position.result() == win_for(attacker_)};
  const bool attacking = position.to_move() == attacker_;
  const Assessment assessment = assess(position);
  if (assessment.proof.is_known()) {
    return {.wins = assessment.proof.is_win() == attacking, .stones = assessment.proof.stones()};
  }
  aborted_ = aborted_ || stage_budget_->out_of_nodes(nodes()) ||
             (nodes_ % kThreatsPerClockReading == 0 && stage_budget_->out_of_time());
  if (aborted_) return {};
  ++nodes_;
  const bool at_root = position.stone_count() == root_stones_;
  if (!attacking && !assessment.forced && !quiet_threats_ && !at_root) return {};
  if (const auto found = known_.find(position.hash()); found != known_.end()) {
    if (found->second.wins || found->second.threats >= threats) return found->second;
  }
  Outcome outcome =
      attacking ? attack(position, assessment, threats) : defend(position, assessment, threats);
  outcome.threats = threats;
  if (outcome.wins || (!aborted_ && known_.size() < kMaxKnown)) known_[position.hash()] = outcome;
  return outcome;
}

VctSolver::Outcome VctSolver::attack(Position& position, const Assessment& assessment,
                                     int threats) {
  if (assessment.has_fours) {
    const Proof proof = vcf_.find(position.board(), attacker_, {.nodes = kVcfNodesPerThreat});
    if (proof.is_win()) return {.wins = true, .by_vcf = true, .stones = proof.stones()};
  }
  const bool is_choice = assessment.moves.size() > 1 || position.rules().stones_per_turn == 2;
  if (is_choice && threats == 0) {
    wants_more_depth_ = true;
    return {};
  }
  const int left = is_choice && position.stones_left() == 1 ? threats - 1 : threats;
  for (const Point move : threatening_moves(position, assessment)) {
    position.play(move);
    const Outcome outcome = prove(position, left);
    position.undo();
    if (outcome.wins) return {.wins = true, .stones = outcome.stones + 1, .move = move};
  }
  return {};
}

VctSolver::Outcome VctSolver::defend(Position& position, const Assessment& assessment,
                                     int threats) {
  PointSet likely;
  if (!assessment.forced && position.rules().stones_per_turn == 1) {
    // The points of the threatened win are the likeliest to refute it.
    if (vcf_.find(position.board(), attacker_, {.nodes = kVcfNodesPerThreat}).is_win()) {
      likely = PointSet::of(vcf_.line());
    } else if (position.stone_count() != root_stones_) {
      return {};
    }
  }
  const Outcome longest =
      try_defences(position, assessment.moves & likely, threats, {.wins = true});
  return longest.wins ? try_defences(position, assessment.moves - likely, threats, longest)
                      : longest;
}

VctSolver::Outcome VctSolver::try_defences(Position& position, const PointSet& moves, int threats,
                                           Outcome longest) {
  for (const Point move : moves) {
    position.play(move);
    const Outcome outcome = prove(position, threats);
    position.undo();
    if (!outcome.wins) return {};
    if (outcome.stones >= longest.stones)
      longest = {.wins = true, .stones = outcome.stones + 1, .move = move};
  }
  return longest;
}

void VctSolver::play_out(Position& position) {
  while (!position.is_over() && !assess(position).proof.is_known()) {
    const Outcome& outcome = known_.at(position.hash());
    if (!outcome.by_vcf) {
      position.play(outcome.move);
      continue;
    }
    vcf_.find(position.board(), attacker_, {.nodes = kVcfNodesPerThreat});
    for (const Point move : vcf_.line()) position.play(move);
  }
  play_out_assessed(position);
}

std::optional<Decision> decide_by_vct(const Position& position, const Budget& whole_turn) {
  Budget budget = whole_turn.share(0.25);
  if (!budget.limits().milliseconds && !budget.limits().nodes)
    budget = whole_turn.with_nodes(kNodesWithoutLimit);
  VctSolver solver(budget);
  const std::vector<Point> line = solver.find_win(position, position.to_move());
  if (line.empty()) return std::nullopt;
  const Proof proof = Proof::win(static_cast<int>(line.size()));
  return Decision{{line.begin(), line.begin() + std::min<std::ptrdiff_t>(position.stones_left(),
                                                                         std::ssize(line))},
                  1,
                  proof,
                  solver.nodes(),
                  {{line.front(), solver.nodes(), 1, 1, proof, line}}};
}

}  // namespace tengen
