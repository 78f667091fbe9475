#include "search/prover/choices.h"

#include <algorithm>
#include <cmath>

#include "search/tactics/threat_points.h"

namespace tengen {
namespace {

// The numbers in this file were tuned for the fewest nodes on published Renju problems.
constexpr float kMostDoubt = 16;
constexpr int kQuietAttacks = 8;
constexpr int kFirstFreeDefences = 20;

struct AttackKind {
  float guess;
  float toll;
};
constexpr AttackKind kFour = {22, 1.26F};
constexpr AttackKind kOpenThree = {15, 1.4F};
// Or a block. Such a move often prepares a win by fours.
constexpr AttackKind kClosedThree = {60, 2.8F};
constexpr AttackKind kQuiet = {300, 1.68F};

class AttackKinds {
 public:
  AttackKinds(const Position& position, const PointSet& threats)
      : fours_(gaps_of_windows(position.board(), position.to_move(), 2)),
        open_threes_(gaps_of_windows(position.board(), position.to_move(), 3, 2)),
        threats_(threats) {}

  AttackKind operator[](Point move) const {
    if (fours_.contains(move)) return kFour;
    if (open_threes_.contains(move)) return kOpenThree;
    return threats_.contains(move) ? kClosedThree : kQuiet;
  }

 private:
  PointSet fours_;
  PointSet open_threes_;
  PointSet threats_;
};

// Against the attacker, from its value.
float odds_of(float value) { return (1.04F - value) / (1.22F + value); }

// A move that lays no ground for further threats is seldom part of a win.
void shaped_attacks(const Position& position, const Assessment& assessment, const PointSet& threats,
                    bool quiet, Choices& choices) {
  const AttackKinds kinds(position, threats);
  const PointSet twos =
      gaps_of_windows(position.board(), position.to_move(), 4, 2) & assessment.moves;
  for (const Point move : quiet ? threats | twos : threats) {
    const auto [guess, toll] = kinds[move];
    choices.push_back({move, guess, toll * (twos.contains(move) ? 1 : 1.5F)});
  }
}

}  // namespace

float Chooser::ask_guide(const Position& position, const PointSet& moves) {
  const Leaf leaf{observe(position), moves};
  guide_->evaluate({&leaf, 1}, {&evaluation_, 1});
  ++evaluations_;
  for (const Point move : moves - evaluation_.rated) doubts_[move.slot()] = kMostDoubt;
  const std::span logits = std::span(evaluation_.logits).first(evaluation_.rated.size());
  const float most = logits.empty() ? 0 : std::ranges::max(logits);
  for (int index = 0; const Point move : evaluation_.rated)
    doubts_[move.slot()] = std::min(most - logits[index++], kMostDoubt);
  return evaluation_.value;
}

PointSet Chooser::likeliest(const PointSet& moves, int count) const {
  InlineVector<Point, kMaxPoints> ranked;
  for (const Point move : moves) ranked.push_back(move);
  count = std::min(count, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + count, {},
                            [&](Point move) { return std::pair(doubts_[move.slot()], move); });
  return PointSet::of(std::span(ranked).first(count));
}

void Chooser::attacks(const Position& position, const Assessment& assessment, Attacks kind,
                      Choices& choices) {
  if (assessment.moves.size() == 1) return add_plainly(assessment.moves, choices);
  const PointSet threats = threatening_moves(position, assessment);
  const bool quiet =
      kind == Attacks::All && position.rules().stones_per_turn == 1 && !assessment.forced;
  if (threats.empty() && !quiet) return;
  guide_ == nullptr ? shaped_attacks(position, assessment, threats, quiet, choices)
                    : guided_attacks(position, assessment, threats, quiet, choices);
}

void Chooser::guided_attacks(const Position& position, const Assessment& assessment,
                             const PointSet& threats, bool quiet, Choices& choices) {
  const AttackKinds kinds(position, threats);
  const float value = ask_guide(position, quiet ? assessment.moves : threats);
  const float gloom = std::pow(odds_of(value), 0.38F);
  const float caution = 1 + 0.26F * (1 - value);
  for (const Point move :
       quiet ? threats | likeliest(assessment.moves - threats, kQuietAttacks) : threats) {
    const auto [guess, toll] = kinds[move];
    const float surprise = 1 + 0.2F * doubts_[move.slot()];
    choices.push_back({move, guess * gloom * surprise, toll * caution * surprise});
  }
}

void Chooser::all_moves(const Position& position, const PointSet& moves, bool attacks,
                        Choices& choices) {
  if (guide_ == nullptr || moves.size() == 1) return add_plainly(moves, choices);
  const float value = ask_guide(position, moves);
  const float odds = odds_of(attacks ? value : -value);
  for (const Point move : moves) {
    const float surprise = attacks ? 1 + doubts_[move.slot()] : 1;
    choices.push_back({move, odds * surprise, attacks ? std::sqrt(surprise) : 1});
  }
}

void Chooser::add_plainly(const PointSet& moves, Choices& choices) {
  for (const Point move : moves) choices.push_back({move});
}

void Chooser::free_defences(const Position& position, const Assessment& assessment,
                            std::span<const Point> threat, Choices& choices) {
  PointSet moves;
  float guess = 0.6F;
  if (!threat.empty()) {
    moves = PointSet::of(threat);
  } else if (guide_ != nullptr) {
    guess = 8 * std::pow(odds_of(-ask_guide(position, assessment.moves)), 2.2F);
    moves = likeliest(assessment.moves, kFirstFreeDefences);
  } else {
    guess = 100;
    moves = gaps_of_windows(position.board(), opposite(position.to_move()), 3);
  }
  moves = moves & assessment.moves;
  if (moves.empty()) moves.insert(assessment.moves.first());
  for (const Point move : moves) choices.push_back({move, guess});
}

}  // namespace tengen
