#include "frontends/analysis/annotation.h"

#include <algorithm>

#include "game/notation.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::string_view kReviewTag = "Review: Black's win chance is ";
constexpr std::string_view kBlameTag = " A mistake: ";
// SGF's mark of a bad move.
constexpr std::string_view kBadMove = "BM";

// Takes away an earlier review's line of the comment, and the mark that came with it.
void forget_review(RecordNode& node) {
  std::string comment(node.value("C"));
  const std::size_t start = ('\n' + comment).find('\n' + std::string(kReviewTag));
  if (start == std::string::npos) return;
  const std::size_t end = std::min(comment.find('\n', start), comment.size());
  if (comment.find(kBlameTag, start) < end) node.set(kBadMove, "");
  comment.erase(start, end + 1 - start);
  if (comment.ends_with('\n')) comment.pop_back();
  node.set("C", std::move(comment));
}

// It follows the variations that are there as far as it can.
void add_variation(Record& game, NodeNumber node, Position position, std::span<const Point> line) {
  Tree& tree = game.tree;
  for (const Point stone : line) {
    // The main line is not to grow.
    if (node == tree.end_of_line(kRoot))
      tree.add(node, {.properties = {{std::string(kEndOfGame), "1"}}});
    const std::vector<NodeNumber> children = tree.children(node);
    const auto known = std::ranges::find_if(children, [&](NodeNumber child) {
      return tree[child].mover == position.to_move() && tree[child].stone == stone &&
             !sets_up(tree[child]);
    });
    node = known != children.end() ? *known : tree.add(node, {position.to_move(), stone});
    position.play(stone);
  }
}

}  // namespace

std::string blame(const ReviewedMove& move) {
  std::string deed = move.is_decisive ? " and decides the game" : "";
  if (move.allows_win)
    deed = " and allows a forced win" + (move.line.empty() ? "" : ": " + to_string(move.line, " "));
  return fmt::format("it costs {:.0f} points{}; {} was best",
                     100 * (move.chance_before - move.chance_after), deed, to_string(move.best));
}

std::string describe_mistake(const ReviewedMove& move) {
  return fmt::format("Move {}, {}'s {}, is a mistake: {}.", move.number, to_string(move.mover),
                     to_string(move.move), blame(move));
}

NodeNumber node_of_move(const Record& game, int number) {
  NodeNumber node = kRoot;
  for (; number > 0; number -= game.tree[node].mover ? 1 : 0) node = game.tree.first_child(node);
  return node;
}

Record annotated(Record game, std::span<const ReviewedMove> review) {
  for (const ReviewedMove& move : review) {
    const NodeNumber node = node_of_move(game, move.number);
    RecordNode& step = game.tree[node];
    forget_review(step);
    step.add_comment(
        fmt::format("{}{:.0f}%.{}", kReviewTag, 100 * move.black_chance(),
                    move.is_mistake() ? std::string(kBlameTag) + blame(move) + '.' : ""));
    if (!move.is_mistake()) continue;
    // SGF allows a move only one of these marks.
    if (!step.has("TE") && !step.has("DO") && !step.has("IT") && !step.has(kBadMove))
      step.set(kBadMove, "1");
    const NodeNumber parent = game.tree.parent(node);
    if (const Position before = game.position_at(parent);
        !sets_up(step) && before.is_turn_of(move.mover))
      add_variation(game, parent, before, {&move.best, 1});
    add_variation(game, node, game.position_at(node), move.line);
  }
  game.tree.renumber();
  game.replay(Record::BadMoves::SetUp);
  return game;
}

}  // namespace tengen
