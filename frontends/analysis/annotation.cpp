#include "frontends/analysis/annotation.h"

#include "game/notation.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::string_view kReviewTag = "Review: Black's win chance is ";
constexpr std::string_view kMistakeTag = " A mistake: ";
// SGF's mark of a bad move.
constexpr std::string_view kBadMove = "BM";

// Replaces an earlier review's line of the comment, and the mark that came with that line.
void write_review(RecordNode& node, const ReviewedMove& move, const Rules& rules) {
  if (node.comment_line(kReviewTag).find(kMistakeTag) != std::string::npos) node.set(kBadMove, "");
  node.erase_comment_line(kReviewTag);
  node.add_comment(fmt::format(
      "{}{:.0f}%.{}", kReviewTag, 100 * move.black_chance(),
      move.is_mistake() ? std::string(kMistakeTag) + explain_mistake(move, rules) + '.' : ""));
  // SGF allows a move only one of these marks.
  if (move.is_mistake() && !node.has("TE") && !node.has("DO") && !node.has("IT") &&
      !node.has(kBadMove))
    node.set(kBadMove, "1");
}

// Follows existing variations as far as it can. The main line, which ends at `end`, does not grow.
void add_variation(Tree& tree, NodeNumber end, NodeNumber node, Position position,
                   std::span<const Point> line) {
  for (const Point stone : line) {
    if (node == end && tree.first_child(end) == kNowhere) tree.add(end, end_of_game_node());
    const RecordNode step{position.to_move(), stone};
    const NodeNumber known = find_step(tree, node, step);
    node = known != kNowhere ? known : tree.add(node, step);
    position.play(stone);
  }
}

}  // namespace

std::string explain_mistake(const ReviewedMove& move, const Rules& rules) {
  std::string deed = move.is_decisive ? " and decides the game" : "";
  if (move.allows_win)
    deed =
        " and allows a forced win" + (move.line.empty() ? "" : ": " + move_names(move.line, rules));
  return fmt::format("it costs {:.0f} points{}; {} was best",
                     100 * (move.chance_before - move.chance_after), deed,
                     move_name(move.best, rules));
}

std::string describe_mistake(const ReviewedMove& move, const Rules& rules) {
  return fmt::format("Move {}, {}'s {}, is a mistake: {}.", move.number, to_string(move.mover),
                     move_name(move.move, rules), explain_mistake(move, rules));
}

Record annotated(Record game, std::span<const ReviewedMove> review) {
  Tree& tree = game.tree;
  const std::vector<NodeNumber> main = game.main_line();
  Position position(game.rules());
  for (int number = 0; const NodeNumber node : main) {
    const Position before = position;
    enter(position, tree[node]);
    if (!tree[node].mover || review.empty() || review.front().number != ++number) continue;
    const ReviewedMove& move = review.front();
    review = review.subspan(1);
    write_review(tree[node], move, game.rules());
    if (!move.is_mistake()) continue;
    if (!sets_up(tree[node]) && before.is_turn_of(move.mover))
      add_variation(tree, main.back(), tree.parent(node), before, {&move.best, 1});
    add_variation(tree, main.back(), node, position, move.line);
  }
  game.tree.renumber();
  game.replay(Record::BadMoves::SetUp);
  return game;
}

}  // namespace tengen
