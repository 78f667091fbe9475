// Implements a session's navigation and its edits to the record's tree.
#include <algorithm>

#include "frontends/session/session.h"
#include "game/notation.h"
#include "game/records/marks.h"
#include "support/error.h"

namespace tengen {
namespace {

// This begins the comment line that keeps the result of a former main line.
constexpr std::string_view kResultTag = "Result: ";

void check_node(const Tree& tree, NodeNumber node) {
  if (node < kRoot || node >= tree.size()) throw InputError("the record has no such node");
}

// Returns the result that is kept in the node's comment, or an empty text.
std::string result_in_comment(const RecordNode& node) {
  std::string result = node.comment_line(kResultTag);
  // SGF writes "Void" for a game without a result, and "?" for an unknown result.
  if (parse_result(result) == Result::Unfinished && result != "Void" && result != "?") return "";
  return result;
}

// Returns whether a game ended at the node, even if its line is now a variation.
bool ends_game(const Tree& tree, NodeNumber node) {
  return tree.first_child(node) == kNowhere &&
         (tree[node].has(kEndOfGame) || !result_in_comment(tree[node]).empty());
}

}  // namespace

Session::Session(Record record, const SessionState& state)
    : record_(std::move(record)), state_(state), position_(record_.rules()) {
  show(state.node, state.tip);
  state_.turn_time = state.turn_time;
}

std::optional<Opening> Session::replay_opening(std::span<const NodeNumber> line,
                                               std::vector<int>* actors) const {
  std::optional<Opening> opening;
  if (const std::optional<OpeningRule> followed = rule())
    opening.emplace(*followed, record_.rules());
  for (const NodeNumber node : line.subspan(1)) {
    const RecordNode& step = record_.tree[node];
    int actor = step.mover ? index_of(*step.mover) : -1;
    if (opening && !opening->is_done()) {
      actor = opening->seat();
      opening->take(step.stone ? to_string(step.stone) : step.value(kOpeningChoice));
    } else if (opening && step.mover) {
      actor = opening->seat_of(*step.mover);
    }
    if (actors != nullptr) actors->push_back(actor);
  }
  return opening;
}

std::ptrdiff_t Session::depth() const {
  return std::ranges::find(line_, state_.node) - line_.begin();
}

void Session::show(NodeNumber node, NodeNumber tip) {
  const Tree& tree = record_.tree;
  check_node(tree, node);
  check_node(tree, tip);
  std::vector<NodeNumber> line = tree.path_to(tree.end_of_line(tip));
  if (std::ranges::count(line, node) == 0) line = tree.path_to(tree.end_of_line(node));
  const Position position = record_.position_at(node);
  const int seat_before = seat_of_mover();
  opening_ = replay_opening(tree.path_to(node));
  position_ = position;
  line_ = std::move(line);
  state_.node = node;
  state_.tip = line_.back();
  // After a loss on time, the turn's time is kept for an undo.
  if (seat_of_mover() != seat_before && !is_lost_on_time()) state_.turn_time = 0;
}

void Session::go_to(NodeNumber node) {
  show(node, state_.tip);
  if (!state_.is_game || (state_.is_paused && !state_.is_held)) return;
  // An engine must not move from the middle of the game unless the user asks for it.
  const bool holds_engine = node != state_.tip && seat_to_act() && !is_persons_turn();
  state_.is_paused = holds_engine;
  state_.is_held = holds_engine && has_person();
}

void Session::go_before(NodeNumber node) {
  const Tree& tree = record_.tree;
  check_node(tree, node);
  const std::optional<Color> mover = tree[node].mover;
  if (!mover) throw InputError("that node has no move");
  RecordNode set_up_alone{.properties = setup_of(tree[node])};
  show(node, state_.tip);
  go_to(tree.parent(node));
  if (set_up_alone.properties.empty() || state_.is_game) return;
  set_up_alone.set("PL", color_letter(*mover));
  for (const NodeNumber known : tree.children(state_.node)) {
    if (tree[known] == set_up_alone) return show(known, known);
  }
  act([&] {
    const NodeNumber added = record_.tree.add(state_.node, set_up_alone);
    show(added, added);
  });
}

std::vector<std::ptrdiff_t> Session::stops() const {
  std::vector<int> actors;
  replay_opening(line_, &actors);
  std::vector<std::ptrdiff_t> depths;
  for (std::ptrdiff_t at = state_.is_game && !rule() ? record_.opening_stones() : 0;
       at < std::ssize(actors); ++at) {
    if (!has_person() || actors[at] < 0 || state_.seats[actors[at]].is_person) depths.push_back(at);
  }
  return depths;
}

bool Session::can_undo() const {
  const std::vector<std::ptrdiff_t> depths = stops();
  return has_ending() || (!depths.empty() && depths.front() < depth());
}

void Session::undo() {
  if (!can_undo()) throw InputError("there is no move of yours to take back");
  if (!has_ending()) {
    const std::vector<std::ptrdiff_t> depths = stops();
    return go_to(line_[*std::prev(std::ranges::lower_bound(depths, depth()))]);
  }
  cancel_ending();
  go_to(state_.node);
}

void Session::redo() {
  if (state_.node == state_.tip) throw InputError("there is nothing to redo");
  const std::vector<std::ptrdiff_t> depths = stops();
  const auto next = std::ranges::upper_bound(depths, depth());
  go_to(next == depths.end() ? state_.tip : line_[*next]);
}

NodeNumber Session::find_existing_step(const RecordNode& step) const {
  const Tree& tree = record_.tree;
  for (NodeNumber from = state_.node; from != kNowhere;) {
    // In a study, a stone is also found below the opening choices that come before it.
    const NodeNumber known = find_step(tree, from, step);
    if (known != kNowhere || state_.is_game) return known;
    from = tree.first_child(from);
    while (from != kNowhere && !tree[from].has(kOpeningChoice)) from = tree.next_sibling(from);
  }
  return kNowhere;
}

void Session::close_line() {
  Tree& tree = record_.tree;
  if (state_.node != tree.end_of_line(kRoot) && !ends_game(tree, state_.node)) return;
  if (state_.node != kRoot && tree[state_.node].has(kEndOfGame))
    return show(tree.parent(state_.node), state_.node);
  tree.add(state_.node, end_of_game_node());
}

void Session::step_to(RecordNode step) {
  const bool has_ended = !record_.fact("RE").empty() || ends_game(record_.tree, state_.node);
  if (!state_.is_game && has_ended) close_line();
  if (const NodeNumber known = find_existing_step(step); known != kNowhere)
    return show(known, state_.tip);
  const NodeNumber added = record_.tree.add(state_.node, std::move(step));
  show(added, added);
}

void Session::refresh_after_edit(bool main_line_changed) {
  if (main_line_changed && (state_.is_game || record_.states_board_result()))
    record_.root().set("RE", "");
  const std::vector<NodeNumber> numbers = record_.tree.renumber();
  record_.replay(Record::BadMoves::SetUp);
  show(numbers[state_.node], numbers[state_.tip]);
  name_players();
  ++revision_;
}

void Session::move_result_to_comment() {
  const std::string result = record_.fact("RE");
  const std::vector<NodeNumber> main = record_.main_line();
  for (const NodeNumber node : main) record_.tree[node].set("RE", "");
  if (result != result_value(record_.position.result()) &&
      result != result_value(record_.position) && !result.empty())
    record_.tree[main.back()].add_comment(std::string(kResultTag) + result);
}

void Session::restore_result() {
  Tree& tree = record_.tree;
  NodeNumber last = record_.main_line().back();
  // An end-of-game node may have been added after the node that keeps the result.
  if (last != kRoot && tree[last].has(kEndOfGame) && result_in_comment(tree[last]).empty())
    last = tree.parent(last);
  const std::string result = result_in_comment(tree[last]);
  if (result.empty()) return;
  tree[last].erase_comment_line(kResultTag);
  record_.root().set("RE", result);
}

void Session::promote() {
  const std::vector<NodeNumber> main = record_.main_line();
  if (main == line_) return;
  Tree& tree = record_.tree;
  // Moves that were tried after a game's end stay a variation, unless the current node is one.
  NodeNumber tip = state_.tip;
  const std::ptrdiff_t shared = std::ranges::mismatch(main, line_).in1 - main.begin();
  for (const NodeNumber node : std::span(line_).subspan(std::max(depth(), shared))) {
    const NodeNumber next = tree.first_child(node);
    if (next == kNowhere || !tree[next].has(kEndOfGame)) continue;
    tip = tree.end_of_line(next);
    break;
  }
  // This throws for a line that cannot be replayed, which must not become the main line.
  record_.position_at(tip);
  move_result_to_comment();
  state_.tip = tip;
  tree.promote(tip);
  refresh_after_edit(true);
  restore_result();
}

void Session::remove() {
  if (state_.node == kRoot) throw InputError("the start cannot be deleted");
  Tree& tree = record_.tree;
  const NodeNumber parent = tree.parent(state_.node);
  const bool is_main = std::ranges::count(record_.main_line(), state_.node) > 0;
  if (const NodeNumber heir = tree.next_sibling(state_.node); is_main && heir != kNowhere)
    record_.position_at(tree.end_of_line(heir));
  tree.remove(state_.node);
  state_.node = state_.tip = parent;
  refresh_after_edit(is_main);
  if (is_main) restore_result();
}

void Session::set_comment(NodeNumber node, std::string comment) {
  check_node(record_.tree, node);
  record_.tree[node].set("C", std::move(comment));
  ++revision_;
}

void Session::toggle_mark(Point point, std::string_view shape) {
  tengen::toggle_mark(record_.tree[state_.node], point, shape, record_.rules());
  ++revision_;
}

void Session::change_rules(const Rules& rules) {
  const int revision = revision_;
  *this = Session(record_.under_rules(rules), state_);
  revision_ = revision + 1;
}

void Session::add_line(std::span<const Point> moves, const std::string& comment) {
  if (state_.is_game || moves.empty()) throw InputError("only a study takes a line of moves");
  Position trial = position_;
  for (const Point move : moves) play_listed(trial, move);
  moves = trial.moves().subspan(position_.move_count());
  std::ptrdiff_t here = 0;
  std::ptrdiff_t first = 0;
  act([&] {
    for (const Point move : moves) {
      // The line may follow the game to its end and continue from there.
      if (record_.move_count > 0) close_line();
      if (first == 0) here = depth();
      step_to({position_.to_move(), move});
      if (first == 0) first = depth();
    }
  });
  record_.tree[line_[first]].add_comment(comment);
  ++revision_;
  show(line_[here], state_.node);
}

}  // namespace tengen
