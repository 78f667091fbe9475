#include "frontends/cli/test_score.h"

#include <algorithm>
#include <iostream>

#include "arena/players/entrant.h"
#include "frontends/analysis/solving.h"
#include "frontends/analysis/words.h"
#include "frontends/cli/common.h"
#include "game/notation.h"
#include "support/error.h"

namespace tengen {
namespace {

// These limits are several times what the hardest of Connect Four's published tests needs.
constexpr double kCheckingMilliseconds = 300'000;
constexpr std::size_t kCheckingBytes = std::size_t{256} << 20;

}  // namespace

bool TestScore::keeps_result(const Position& position, int value, const Decision& decision) {
  if (decision.proof.is_known()) return static_cast<int>(decision.proof.value()) == value;
  if (value < 0) return true;
  const Rules& rules = position.rules();
  if (!solver_ || solver_->first != rules)
    solver_.emplace(rules, make_solver(rules, kCheckingMilliseconds, threads_, kCheckingBytes));
  Position after = position;
  play_turn(after, decision.turn);
  const Proof proof = solver_->second.solve(after, Budget({kCheckingMilliseconds}, {})).proof;
  if (!proof.is_known()) {
    throw InputError("position {} gives only its result, and what {} leads to cannot be proven",
                     positions_, move_names(decision.turn, rules));
  }
  const Proof own = proof.one_stone_earlier(after.to_move() == position.to_move());
  return static_cast<int>(own.value()) == value;
}

std::optional<bool> TestScore::add(const Record& test, const Decision& decision) {
  const std::optional<int> value = test.exact_value();
  if (!value && test.right_moves.empty()) return std::nullopt;
  ++positions_;
  const auto is_listed = [&](Point move) { return test.right_moves.contains(move); };
  const bool is_right = value && test.right_moves.empty()
                            ? keeps_result(test.last_position(), *value, decision)
                            : std::ranges::all_of(decision.turn, is_listed);
  solved_ += is_right ? 1 : 0;
  return is_right;
}

void TestScore::print_miss(const Record& test, const Decision& decision) const {
  std::vector<Point> right;
  for (const Point move : test.right_moves) right.push_back(move);
  const std::optional<int> value = test.exact_value();
  const std::string moves = move_names(test.moves(), test.rules(), "");
  std::cout << fmt::format("{}. {}{}played {}, {}\n", positions_, moves, moves.empty() ? "" : ": ",
                           move_names(decision.turn, test.rules()),
                           value && right.empty()
                               ? fmt::format("which is not a {}", result_word(*value))
                               : "not " + move_names(right, test.rules(), " or "));
}

void TestScore::print(bool as_json) const {
  if (positions_ == 0) return;
  const double share = 1.0 * solved_ / positions_;
  if (as_json)
    return print_json({{"positions", positions_}, {"solved", solved_}, {"share", share}});
  std::cout << fmt::format("Right in {} of {} positions: {:.1f}%.\n", solved_, positions_,
                           100 * share);
}

}  // namespace tengen
