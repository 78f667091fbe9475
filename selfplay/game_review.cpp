#include "selfplay/game_review.h"

#include <algorithm>
#include <cmath>

namespace tengen {
namespace {

constexpr std::size_t kTableBytesPerNode = 256;
constexpr std::size_t kLeastTableBytes = 1 << 16;
// A side that the search found this far behind hardly ever has a win.
constexpr float kHopelessValue = -0.5F;
// The nodes for showing that the loser had no defence.
constexpr int kMostDefenceNodes = 50;

std::size_t table_bytes(int nodes) { return kLeastTableBytes + kTableBytesPerNode * nodes; }

// This rule finds the most missed wins for its time in the Gomoku games of the `long` preset.
ProofAttempt attempt_for(float value, int nodes) {
  return {nodes, 12 * std::pow(static_cast<float>(nodes), 0.25F) * std::exp(2.5F * value)};
}

void drop_from_policy(GameRecord& game, int search, Point move) {
  SearchRecord& record = game.searches[search];
  const auto policy = game.policy(search);
  const auto entry = std::ranges::find(policy, move, &PolicyEntry::move);
  if (entry == policy.end()) return;
  game.policies.erase(game.policies.begin() + record.policy_begin + (entry - policy.begin()));
  --record.policy_size;
  for (SearchRecord& later : std::span(game.searches).subspan(search + 1)) --later.policy_begin;
  const auto rest = std::span(game.policies).subspan(record.policy_begin, record.policy_size);
  std::int64_t total = 0;
  for (const PolicyEntry& other : rest) total += other.share;
  for (PolicyEntry& other : rest)
    other.share = static_cast<std::uint16_t>(std::int64_t{other.share} * kWholeShare /
                                             std::max<std::int64_t>(total, 1));
}

}  // namespace

GameReview::GameReview(const Rules& rules, int nodes, Evaluator* evaluator)
    : rules_(rules),
      nodes_(nodes),
      table_(table_bytes(nodes)),
      prover_(table_, table_bytes(nodes), Prover::guide_if_quick(evaluator)) {}

void GameReview::correct(GameRecord& game) {
  table_.clear();
  prover_.clear();
  Position position(rules_);
  for (const Point move : game.moves) position.play(move);
  // Whether the position after the one in hand is proven to be won by the game's winner.
  bool is_decided = value_for(Color::Black, game.result) != 0;
  for (int search = static_cast<int>(game.searches.size()) - 1; search >= 0; --search) {
    const Point played = position.moves().back();
    position.undo();
    const Color mover = position.to_move();
    float& value = game.searches[search].value;
    if (game.result == win_for(mover)) {
      is_decided = is_decided || value == 1;
      if (is_decided) value = 1;
      continue;
    }
    if (is_decided) {
      const int nodes = std::min(nodes_, kMostDefenceNodes);
      is_decided =
          value == -1 || prover_.prove(position, opposite(mover), nodes, unlimited_).wins();
      if (is_decided) {
        value = -1;
        continue;
      }
      drop_from_policy(game, search, played);
    }
    is_decided = value > kHopelessValue &&
                 prover_.try_to_win(position, attempt_for(value, nodes_), unlimited_).wins() &&
                 restart(game, position);
  }
}

// Replaces the rest of the game by the proven win, unless the table has lost too much of it.
bool GameReview::restart(GameRecord& game, Position position) {
  const Color winner = position.to_move();
  const std::vector<Point> line = prover_.winning_line(position, winner, nodes_, unlimited_);
  Position end = position;
  for (const Point move : line) end.play(move);
  if (end.result() != win_for(winner)) return false;
  const int search = position.move_count() - game.opening_length();
  game.policies.resize(game.searches[search].policy_begin);
  game.searches.resize(search);
  for (const Point move : line) {
    const bool wins = position.to_move() == winner;
    game.searches.push_back(
        {wins ? 1.0F : -1.0F, static_cast<std::uint32_t>(game.policies.size()), wins ? 1U : 0U});
    if (wins) game.policies.push_back({move, kWholeShare});
    position.play(move);
  }
  game.moves = end.move_list();
  game.result = end.result();
  return true;
}

}  // namespace tengen
