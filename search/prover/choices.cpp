#include "search/prover/choices.h"

#include <algorithm>
#include <cmath>

#include "search/tactics/threat_points.h"

namespace tengen {
namespace {

// The numbers in this file were tuned for the fewest nodes on published Renju problems, and the
// policy penalty on the forced wins of self-play.
constexpr float kMaxLogitGap = 16;
constexpr int kQuietAttacks = 8;
constexpr int kFirstFreeDefences = 20;

struct AttackKind {
  float initial_proof_number;
  float penalty;
};
constexpr AttackKind kFour = {22, 1.26F};
constexpr AttackKind kOpenThree = {15, 1.4F};
// Blocks count as closed threes too. Such a move often prepares a VCF.
constexpr AttackKind kClosedThree = {60, 2.8F};
constexpr AttackKind kQuiet = {300, 1.68F};

class AttackKinds {
 public:
  AttackKinds(const Position& position, const PointSet& threats)
      : vcf_(gaps_of_windows(position.board(), position.to_move(), 2)),
        open_threes_(gaps_of_windows(position.board(), position.to_move(), 3, 2)),
        threats_(threats) {}

  AttackKind operator[](Point move) const {
    if (vcf_.contains(move)) return kFour;
    if (open_threes_.contains(move)) return kOpenThree;
    return threats_.contains(move) ? kClosedThree : kQuiet;
  }

 private:
  PointSet vcf_;
  PointSet open_threes_;
  PointSet threats_;
};

// The odds against the attacker, given its value.
float odds_of(float value) { return (1.04F - value) / (1.22F + value); }

// A move that lays no ground for further threats is seldom part of a win.
void attacks_by_shape(const Position& position, const Assessment& assessment,
                      const PointSet& threats, bool quiet, Choices& choices) {
  const AttackKinds kinds(position, threats);
  const PointSet twos =
      gaps_of_windows(position.board(), position.to_move(), 4, 2) & assessment.moves;
  for (const Point move : quiet ? threats | twos : threats) {
    const auto [initial_proof_number, penalty] = kinds[move];
    choices.push_back({move, initial_proof_number, penalty * (twos.contains(move) ? 1 : 1.5F)});
  }
}

}  // namespace

float MoveChooser::evaluate_moves(const Position& position, const PointSet& moves) {
  const Leaf leaf{observe(position), moves};
  evaluator_->evaluate({&leaf, 1}, {&evaluation_, 1});
  ++evaluations_;
  for (const Point move : moves - evaluation_.rated) logit_gaps_[move.slot()] = kMaxLogitGap;
  const std::span logits = std::span(evaluation_.logits).first(evaluation_.rated.size());
  const float most = logits.empty() ? 0 : std::ranges::max(logits);
  for (int index = 0; const Point move : evaluation_.rated)
    logit_gaps_[move.slot()] = std::min(most - logits[index++], kMaxLogitGap);
  return evaluation_.value;
}

PointSet MoveChooser::likeliest(const PointSet& moves, int count) const {
  InlineVector<Point, kMaxPoints> ranked;
  for (const Point move : moves) ranked.push_back(move);
  count = std::min(count, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + count, {},
                            [&](Point move) { return std::pair(logit_gaps_[move.slot()], move); });
  return PointSet::of(std::span(ranked).first(count));
}

void MoveChooser::attacks(const Position& position, const Assessment& assessment, Attacks kind,
                          Choices& choices) {
  if (assessment.moves.size() == 1) return add_unweighted(assessment.moves, choices);
  const PointSet threats = threatening_moves(position, assessment);
  const bool quiet =
      kind == Attacks::All && position.rules().stones_per_turn == 1 && !assessment.forced;
  if (threats.empty() && !quiet) return;
  evaluator_ == nullptr ? attacks_by_shape(position, assessment, threats, quiet, choices)
                        : attacks_by_net(position, assessment, threats, quiet, choices);
}

void MoveChooser::attacks_by_net(const Position& position, const Assessment& assessment,
                                 const PointSet& threats, bool quiet, Choices& choices) {
  const AttackKinds kinds(position, threats);
  const float value = evaluate_moves(position, quiet ? assessment.moves : threats);
  const float value_factor = std::pow(odds_of(value), 0.38F);
  const float value_penalty = 1 + 0.26F * (1 - value);
  for (const Point move :
       quiet ? threats | likeliest(assessment.moves - threats, kQuietAttacks) : threats) {
    const auto [initial_proof_number, penalty] = kinds[move];
    const float policy_penalty = 1 + 0.35F * logit_gaps_[move.slot()];
    choices.push_back({move, initial_proof_number * value_factor * policy_penalty,
                       penalty * value_penalty * policy_penalty});
  }
}

void MoveChooser::all_moves(const Position& position, const PointSet& moves, bool attacks,
                            Choices& choices) {
  if (evaluator_ == nullptr || moves.size() == 1) return add_unweighted(moves, choices);
  const float value = evaluate_moves(position, moves);
  const float odds = odds_of(attacks ? value : -value);
  for (const Point move : moves) {
    const float policy_penalty = attacks ? 1 + logit_gaps_[move.slot()] : 1;
    choices.push_back({move, odds * policy_penalty, attacks ? std::sqrt(policy_penalty) : 1});
  }
}

void MoveChooser::add_unweighted(const PointSet& moves, Choices& choices) {
  for (const Point move : moves) choices.push_back({move});
}

void MoveChooser::free_defences(const Position& position, const Assessment& assessment,
                                std::span<const Point> threat, Choices& choices) {
  PointSet moves;
  float initial_proof_number = 0.6F;
  if (!threat.empty()) {
    moves = PointSet::of(threat);
  } else if (evaluator_ != nullptr) {
    initial_proof_number = 8 * std::pow(odds_of(-evaluate_moves(position, assessment.moves)), 2.2F);
    moves = likeliest(assessment.moves, kFirstFreeDefences);
  } else {
    initial_proof_number = 100;
    moves = gaps_of_windows(position.board(), opposite(position.to_move()), 3);
  }
  moves = moves & assessment.moves;
  if (moves.empty()) moves.insert(assessment.moves.first());
  for (const Point move : moves) choices.push_back({move, initial_proof_number});
}

}  // namespace tengen
