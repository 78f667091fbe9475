#include "search/classic/alphabeta.h"

#include <cmath>
#include <utility>

#include "search/tactics/vct_solver.h"
#include "support/random.h"

namespace tengen {
namespace {

using Bound = TranspositionTable::Bound;

constexpr int kInfinity = AlphaBeta::kWinScore + 1;
// Scores beyond this are wins and losses; evaluations stay within it.
constexpr int kDecisive = AlphaBeta::kWinScore - 2 * kMaxPoints;
// Depth is counted in quarters of a turn, so that forcing play can cost less than a whole one.
constexpr int kTurn = 4;
constexpr int kMaxTurns = 30;
// Quiescence search follows answers to threats this far past the horizon.
constexpr int kQuiescence = kTurn;
constexpr int kFutilityPerTurn = 130;
constexpr int kHorizonVcfNodes = 12;
constexpr int kRootVcfNodes = 5000;
constexpr std::int64_t kRefutationNodes = 15'000;
constexpr std::int64_t kNoNodeLimit = std::numeric_limits<std::int64_t>::max();
constexpr int kMaxHistory = 120;
constexpr int kNodesPerClockReading = 64;
// The score at which the win chance is about 88%.
constexpr float kScorePerValue = 600;

bool is_decisive(int score) { return std::abs(score) > kDecisive; }

// Scores swing with who moves last, so the value comes from two depths in a row.
float value_of(int score, int previous_score) {
  if (is_decisive(score)) return score > 0 ? 1 : -1;
  const int sum = score + (is_decisive(previous_score) ? score : previous_score);
  return std::tanh(static_cast<float>(sum) / (2 * kScorePerValue));
}

int turn_cap(int depth) { return std::min(5 + depth, 32); }

int late_turn_reduction(int depth, int index) {
  if (depth < 2 * kTurn || index < 2) return 0;
  const int width = std::bit_width(static_cast<unsigned>(index));
  return std::min((width - 1) * (2 + depth / (2 * kTurn)), depth - kTurn - 1);
}

}  // namespace

AlphaBeta::AlphaBeta(const Rules& rules, const AlphaBetaSettings& settings)
    : settings_(settings), board_(rules), table_(settings.table_bytes), levels_(kMaxPoints + 1) {}

void AlphaBeta::new_game(std::uint64_t seed) {
  table_.clear();
  seed_ = seed;
}

int AlphaBeta::evaluate() const {
  const int score = board_.evaluate();
  if (settings_.noise == 0) return score;
  const std::uint64_t draw = derive_seed(seed_, board_.position().hash());
  return score + static_cast<int>(draw % (2 * settings_.noise + 1)) - settings_.noise;
}

Decision AlphaBeta::decide(const Position& position, const Limits& limits,
                           const std::stop_token& stop) {
  budget_ = Budget(limits, stop);
  board_.set(position);
  nodes_ = 0;
  aborted_ = false;
  history_ = {};
  refutations_.clear();
  for (Level& level : levels_) level.killer = {};
  // Deeper results of an earlier move would not be minimax's at this depth.
  if (!settings_.selective) table_.clear();
  best_ = most_urgent_turn(board_);
  score_ = board_.evaluate();

  const Assessment assessment = assess(position);
  Proof proof = assessment.proof;
  if (settings_.selective && !proof.is_known() && assessment.has_fours) {
    const auto nodes =
        std::min<std::int64_t>(limits.nodes.value_or(kNoNodeLimit) / 4, kRootVcfNodes);
    proof = vcf_.find_shortest(position.board(), position.to_move(), static_cast<int>(nodes));
    if (proof.is_win()) best_ = {vcf_.line().front(), Point()};
  }
  if (proof.is_known()) score_ = score_of(proof);
  if (settings_.selective && !proof.is_known() && position.rules().stones_per_turn == 2) {
    if (const std::optional<Decision> win = decide_by_vct(position, budget_)) {
      score_ = score_of(win->proof);
      return *win;
    }
  }

  int previous_score = score_;
  const auto current_decision = [&] {
    const float value = value_of(score_, previous_score);
    return Decision{best_.points(),
                    value,
                    proof,
                    nodes_,
                    {{best_.first, nodes_, 1, value, proof, principal_variation()}}};
  };
  const bool only_move = assessment.moves.size() == 1 && position.stones_left() == 1;
  const int most_turns = std::min(
      {limits.depth.value_or(kMaxTurns), kMaxTurns, position.board().empty_points().size()});
  for (int turns = 1; turns <= most_turns && !aborted_ && !assessment.proof.is_known(); ++turns) {
    // A known win is worth searching on only while a shorter one may be in reach.
    const int stones_to_end = kWinScore - std::abs(score_) - position.stone_count();
    if (is_decisive(score_) && turns > 1 &&
        turns * position.rules().stones_per_turn > stones_to_end) {
      break;
    }
    const auto [known_best, known_score] = std::pair(best_, score_);
    const int score = search_root(turns * kTurn);
    if (!aborted_) previous_score = std::exchange(score_, score);
    if (known_score > kDecisive && (aborted_ || score <= known_score)) {
      std::tie(best_, score_) = std::pair(known_best, known_score);
    }
    if (only_move && settings_.selective && turns == 2) {
      Decision forced = current_decision();
      forced.stopped_by = Ending::Proof;
      return forced;
    }
    if (on_progress) on_progress(current_decision());
  }

  return current_decision();
}

int AlphaBeta::search_root(int depth) {
  if (settings_.algorithm != Algorithm::Mtdf) return search(depth, -kInfinity, kInfinity, 0);
  int lower = -kInfinity;
  int upper = kInfinity;
  int guess = score_;
  while (lower < upper && !aborted_) {
    const int beta = std::max(guess, lower + 1);
    guess = search(depth, beta - 1, beta, 0);
    (guess < beta ? upper : lower) = guess;
  }
  return guess;
}

// Fail-soft negamax. Once aborted_ is set the result means nothing.
int AlphaBeta::search(int depth, int alpha, int beta, int ply) {
  const Position& position = board_.position();
  table_.prefetch(position.hash());
  aborted_ = aborted_ || budget_.out_of_nodes(nodes_) ||
             (nodes_ % kNodesPerClockReading == 0 && budget_.out_of_time());
  if (aborted_) return 0;
  ++nodes_;
  if (position.is_over()) return score_of(Proof::of_result(position));
  const Assessment assessment = assess(position);
  if (assessment.proof.is_known()) return score_of(assessment.proof);

  Frame frame{depth, ply, assessment.forced, best_};
  if (ply > 0) {
    const TranspositionTable::Entry* const known = table_.find(position.hash());
    if (known != nullptr && known->depth >= depth && known->settles(alpha, beta)) {
      return known->score;
    }
    frame.hash_turn = known != nullptr ? known->best : Turn();
    if (const auto score = static_cutoff(assessment, depth, beta, beta == alpha + 1)) return *score;
  }

  const int breadth = settings_.selective ? std::min(5 + depth / 2, 14) : kMaxPoints;
  list_turns(board_, assessment, ply == 0 ? breadth + 6 : breadth, levels_[ply].turns);
  rank_turns(frame);
  const auto [score, best] = search_turns(frame, alpha, beta);
  if (aborted_) return 0;
  Bound bound = Bound::Exact;
  if (score >= beta) bound = Bound::AtLeast;
  if (score <= alpha) bound = Bound::AtMost;
  table_.store({position.hash(), best, static_cast<std::int16_t>(score),
                static_cast<std::int8_t>(depth), bound});
  return score;
}

// Returns the score if reverse futility pruning, a VCF or the horizon ends the search here.
std::optional<int> AlphaBeta::static_cutoff(const Assessment& assessment, int depth, int beta,
                                            bool null_window) {
  const Position& position = board_.position();
  const int static_score = std::clamp(evaluate(), -kDecisive, kDecisive);
  if (!settings_.selective) return depth <= 0 ? std::optional(static_score) : std::nullopt;

  const int margin = kFutilityPerTurn * std::max(depth, 0) / kTurn;
  if (!assessment.forced && null_window && depth <= 3 * kTurn && static_score - margin >= beta &&
      !is_decisive(beta)) {
    return static_score;
  }
  if (assessment.has_fours) {
    const Proof proof =
        vcf_.find(position.board(), position.to_move(), {.nodes = kHorizonVcfNodes});
    if (proof.is_win()) return score_of(proof);
  }
  if (depth > 0) return std::nullopt;
  const bool answers_threat =
      assessment.forced && (depth > -kQuiescence || assessment.moves.size() == 1);
  return answers_threat ? std::nullopt : std::optional(static_score);
}

void AlphaBeta::rank_turns(const Frame& frame) {
  Level& level = levels_[frame.ply];
  const auto& history = history_[index_of(board_.position().to_move())];
  for (auto& [turn, rank] : level.turns) {
    rank += history[turn.first.slot()] + (turn.second ? history[turn.second.slot()] : 0);
    if (turn == level.killer) rank += rank / 2 + kMaxHistory;
    if (turn == frame.hash_turn) rank = std::numeric_limits<int>::max();
  }
}

std::pair<int, Turn> AlphaBeta::search_turns(const Frame& frame, int alpha, int beta) {
  std::vector<RankedTurn>& turns = levels_[frame.ply].turns;
  const bool capped = settings_.selective && !frame.forced && frame.ply > 0;
  int best_score = -kInfinity;
  Turn best;
  for (int index = 0; index < std::ssize(turns); ++index) {
    // Late move pruning waits while every turn loses, since the only defence may rank low.
    if (capped && index >= turn_cap(frame.depth) && best_score >= -kDecisive) break;
    std::iter_swap(
        turns.begin() + index,
        std::ranges::max_element(turns.begin() + index, turns.end(), {}, &RankedTurn::rank));
    const Turn turn = turns[index].turn;
    play(turn);
    int score = search_after(frame, index, alpha, beta);
    if (frame.ply == 0 && score > alpha && !is_decisive(score)) score = checked_for_vct(score);
    undo(turn);
    if (aborted_) break;
    if (score > best_score) std::tie(best_score, best) = std::pair(score, turn);
    if (score <= alpha) continue;
    alpha = score;
    if (frame.ply == 0) best_ = turn;
    if (score >= beta) {
      update_killer_and_history(turn, frame);
      break;
    }
  }
  return {best_score, best};
}

// Searches the turn just played, and returns its score for the side that played it.
int AlphaBeta::search_after(const Frame& frame, int index, int alpha, int beta) {
  const Position& position = board_.position();
  if (position.is_over()) {
    // A game that ends on a turn's first stone leaves the same side to move.
    const bool same_side = position.mover_of(position.move_count() - 1) == position.to_move();
    return score_of(Proof::of_result(position)) * (same_side ? 1 : -1);
  }
  int depth = frame.depth - kTurn;
  int reduction = 0;
  if (settings_.selective && frame.forced) {
    depth += levels_[frame.ply].turns.size() == 1 ? kTurn : kTurn / 2;
  } else if (settings_.selective) {
    reduction = late_turn_reduction(frame.depth, index);
  }
  const int ply = frame.ply + 1;
  const int scout_beta = settings_.algorithm == Algorithm::Plain || index == 0 ? beta : alpha + 1;
  int score = -search(depth - reduction, -scout_beta, -alpha, ply);
  if (score > alpha && reduction > 0) score = -search(depth, -scout_beta, -alpha, ply);
  if (score >= scout_beta && score < beta) score = -search(depth, -beta, -alpha, ply);
  return score;
}

// Double threats run far past the horizon, so the VCT solver checks each new best root turn.
int AlphaBeta::checked_for_vct(int score) {
  const Position& position = board_.position();
  if (!settings_.selective || position.rules().stones_per_turn == 1 || position.is_over())
    return score;
  const auto [entry, is_new] = refutations_.try_emplace(position.hash());
  if (is_new) {
    const Budget budget = budget_.with_nodes(
        std::min(kRefutationNodes, budget_.limits().nodes.value_or(kNoNodeLimit) / 16));
    VctSolver solver(budget);
    entry->second = static_cast<int>(solver.find_win(position, position.to_move()).size());
    nodes_ += solver.nodes();
    aborted_ = aborted_ || budget_.out_of_time();
  }
  return entry->second > 0 ? -score_of(Proof::win(entry->second)) : score;
}

void AlphaBeta::update_killer_and_history(Turn turn, const Frame& frame) {
  if (frame.forced || frame.depth <= 0) return;
  levels_[frame.ply].killer = turn;
  for (const Point point : {turn.first, turn.second}) {
    if (!point) continue;
    int& history = history_[index_of(board_.position().to_move())][point.slot()];
    history += (kMaxHistory - history) * std::min(frame.depth, 32) / 128;
  }
}

int AlphaBeta::score_of(Proof proof) const {
  if (proof.is_draw()) return 0;
  const int score = kWinScore - board_.position().stone_count() - proof.stones();
  return proof.is_win() ? score : -score;
}

void AlphaBeta::play(Turn turn) {
  board_.play(turn.first);
  if (turn.second) board_.play(turn.second);
}

void AlphaBeta::undo(Turn turn) {
  if (turn.second) board_.undo();
  board_.undo();
}

std::vector<Point> AlphaBeta::principal_variation() {
  Position position = board_.position();
  std::vector<Point> line;
  for (Turn turn = best_; turn.first;) {
    for (const Point point : turn.points()) {
      if (position.is_over() || !position.can_play(point)) return line;
      position.play(point);
      line.push_back(point);
    }
    const TranspositionTable::Entry* const next = table_.find(position.hash());
    turn = next != nullptr ? next->best : Turn();
  }
  return line;
}

}  // namespace tengen
