#include "game/records/sgf.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "game/games/games.h"
#include "game/mechanics.h"
#include "game/notation.h"
#include "game/records/sgf_rules.h"
#include "game/records/sgf_syntax.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestRuleShown = 120;
// Tengen's own Go records have this property, since GM[1] does not always mean Go.
constexpr std::string_view kSurelyGo = "XG";

bool is_move(const Property& property) { return property.name == "B" || property.name == "W"; }

// White's first turn has two stones, in one node or in two.
bool looks_like_connect6(const Record& raw) {
  std::string movers;
  for (NodeNumber node = kRoot; node != kNowhere && movers.size() < 3;
       node = raw.tree.first_child(node)) {
    // After a set-up either side may move.
    if (!movers.empty() && sets_up(raw.tree[node])) break;
    for (const Property& property : raw.tree[node].properties) {
      if (!is_move(property)) continue;
      const auto letters = std::ranges::count_if(
          property.value, [](unsigned char letter) { return std::isalpha(letter) != 0; });
      const bool has_digit = property.value.find_first_of("0123456789") != std::string::npos;
      movers += letters == (has_digit ? 2 : 4) ? "WW" : property.name;
    }
  }
  return movers.starts_with("BWW") || raw.fact("EV").starts_with("connect6") ||
         raw.fact("GM") == "511";
}

// Whether a point is played twice, or a pass at all, as few games of rows have.
bool has_capture_or_pass(const Record& raw) {
  std::set<std::string_view> played = {"", "tt"};
  for (NodeNumber node = kRoot; node != kNowhere; node = raw.tree.first_child(node)) {
    for (const Property& property : raw.tree[node].properties) {
      if (is_move(property) && !played.insert(property.value).second) return true;
    }
  }
  return false;
}

// Go begins in different corners, and a game of rows in one place.
bool begins_far_apart(const Record& raw) {
  constexpr std::size_t kFirstMoves = 4;
  constexpr int kFar = 9;
  std::vector<std::string_view> moves;
  for (NodeNumber node = kRoot; node != kNowhere && moves.size() < kFirstMoves;
       node = raw.tree.first_child(node)) {
    const std::string_view move = raw.tree[node].value(raw.tree[node].has("B") ? "B" : "W");
    if (move.size() == 2 && move[1] >= 'a') moves.push_back(move);
  }
  return std::ranges::any_of(moves, [&](std::string_view move) {
    return std::max(std::abs(move[0] - moves[0][0]), std::abs(move[1] - moves[0][1])) > kFar;
  });
}

// Editors made for Go write GM[1], their rules and a komi whatever the game, so it takes more: a
// board that no game of rows usually has, Go's opening, a result by points, a handicap or a
// capture.
bool looks_like_go(const Record& raw) {
  if (raw.fact(kSurelyGo) == "go") return true;
  const std::string size = raw.fact("SZ");
  if (raw.fact("GM") != "1" || size == "15" || to_number<int>(size) > 19) return false;
  const std::string result = raw.fact("RE");
  const bool has_komi = to_number<float>(stated_komi(raw)).value_or(0) != 0;
  return (has_komi &&
          (size != "19" || lower_case(raw.fact("RU")) == "chinese" || begins_far_apart(raw))) ||
         (result.size() > 2 && to_number<float>(result.substr(2))) ||
         to_number<int>(raw.fact("HA")) > 1 || has_capture_or_pass(raw);
}

StatedGame stated_game(const Record& raw) {
  StatedGame stated;
  const std::optional<NamedRules> named = rules_named(raw.fact("RU"));
  if (named) stated = {named->rules, !named->is_exact};
  // Editors made for Go write RU[Japanese] whatever the game.
  const bool is_open = !named || (named->is_katagomos && named->rules == Rules());
  if (is_open && looks_like_connect6(raw)) stated.rules = parse_rules("connect6");
  if (!named && looks_like_go(raw)) stated = {games::go().rules};
  if (!named && raw.fact("GM") == "2") stated = {games::othello().rules};
  stated.komi = stated_komi(raw);
  // SGF's default for Go is 19.
  const bool is_full_go = stated.rules && !named && is_go(*stated.rules) && raw.fact("SZ").empty();
  const std::string size = is_full_go ? "19" : raw.fact("SZ");
  const std::vector<std::string_view> sides = split(size, ":");
  if (!sides.empty()) {
    at_place("SZ", [&] {
      stated.size = {parse_number(sides.front(), kMinSide, kMaxSide),
                     parse_number(sides.back(), kMinSide, kMaxSide)};
    });
  }
  return stated;
}

// Returns no moves for "resign". In a game that has no such move, a pass is one null point.
std::vector<Point> stones_of(const Property& move, const Rules& rules) {
  const std::string text = lower_case(trim(move.value));
  if (text == "resign") return {};
  if (text.empty() || text == kPass || (text == "tt" && !rules.contains(19, 19)) ||
      (text == "pa" && rules.rows_from_top))
    return {rules.has_pass ? kPassMove : Point()};
  std::vector<Point> points = parse_sgf_points(text, rules);
  if (!rules.moves_pieces()) return points;
  const Point made = move_between(points.front(), points.back(), rules);
  if (!made || points.size() > 2) throw InputError("{} is no move of this game", quote(text));
  return {made};
}

// Returns the nearest node with a move, from `node` back to the last set-up, or else the root.
NodeNumber last_move_node(const Tree& tree, NodeNumber node) {
  while (node != kRoot && !tree[node].mover) node = sets_up(tree[node]) ? kRoot : tree.parent(node);
  return node;
}

// In Go and Othello the sides alternate, so a file in which one moves twice has left out a pass. A
// Go game that resumes after two passes does so from a set-up. Returns the parent for `raw`.
NodeNumber bridge_passes(Record& record, NodeNumber parent, RecordNode& raw) {
  const Rules& rules = record.rules();
  if (!rules.has_pass || !rules.mechanics->traits.sides_are_alike || sets_up(raw) ||
      std::ranges::none_of(raw.properties, is_move))
    return parent;
  Tree& tree = record.tree;
  NodeNumber last = last_move_node(tree, parent);
  const Color mover = raw.has("B") ? Color::Black : Color::White;
  if (tree[last].mover == mover) {
    last = parent = tree.add(parent, {opposite(mover), kPassMove});
    ++record.move_count;
  }
  if (tree[last].stone == kPassMove && !sets_up(tree[last]) &&
      tree[last_move_node(tree, tree.parent(last))].stone == kPassMove)
    raw.set("PL", color_letter(mover));
  return parent;
}

// Adds a file's node after `parent`, as a node for each stone, and returns the last. A move that
// cannot be read stays a property, unless it is on the main line.
NodeNumber add_node(Record& record, NodeNumber parent, RecordNode& raw, bool is_main) {
  Tree& tree = record.tree;
  const bool is_root = parent == kNowhere;
  if (!is_root) parent = bridge_passes(record, parent, raw);
  const NodeNumber first = is_root ? kRoot : tree.add(parent, {});
  NodeNumber last = first;
  std::vector<Property> others;
  unfold_move(raw);
  for (Property& property : raw.properties) {
    std::vector<Point> stones;
    try {
      if (is_move(property)) stones = stones_of(property, record.rules());
    } catch (InputError& error) {
      error.add_place(fmt::format("move {}", record.move_count + 1));
      if (is_main) throw;
    }
    for (const Point stone : stones) {
      if (last == kRoot || tree[last].mover) last = tree.add(last, {});
      check_parts(tree.size());
      tree[last].mover = property.name == "B" ? Color::Black : Color::White;
      tree[last].stone = stone;
      ++record.move_count;
    }
    if (stones.empty())
      (is_root || is_setup(property) ? tree[first].properties : others)
          .push_back(std::move(property));
  }
  std::ranges::move(others, std::back_inserter(tree[last].properties));
  raw = {};
  return last;
}

// The side that moves first after a set-up is the side to move in it.
void name_first_mover(Record& record) {
  NodeNumber node = kRoot;
  while (node != kNowhere && !record.tree[node].mover) node = record.tree.first_child(node);
  if (node == kNowhere || record.tree[node].is_pass()) return;
  const NodeNumber before = record.tree.parent(node);
  const Color mover = record.tree[node].mover.value_or(Color::Black);
  if (mover == Color::White || sets_up(record.tree[before]))
    record.tree[before].set("PL", color_letter(mover));
}

// Removes the komi and the starting position, which the writer takes from the rules.
void drop_implied(Record& record) {
  if (is_go(record.rules())) record.root().set("KM", "");
  if (record.position_at(kRoot).has_setup()) return;
  std::erase_if(record.root().properties, is_setup);
}

Record read_game(std::string_view& text, const GameChoice& choice) {
  Record raw(choice.rules);
  raw.tree = take_game_tree(text);
  Record record = start_record(stated_game(raw), choice);
  const std::string encoding = raw.fact("CA");
  const NodeNumber main_end = raw.tree.end_of_line(kRoot);
  record.tree.reserve(raw.tree.size());
  std::vector<NodeNumber> added(raw.tree.size());
  for (NodeNumber node = kRoot; node < raw.tree.size(); ++node) {
    added[node] = add_node(record, node == kRoot ? kNowhere : added[raw.tree.parent(node)],
                           raw.tree[node], node <= main_end);
  }
  // The writer generates these properties itself.
  for (NodeNumber node = kRoot; node != kNowhere; node = record.tree.first_child(node)) {
    for (const std::string_view name : {"FF", "GM", "SZ", "CA"}) record.tree[node].set(name, "");
    record.tree[node].set(kSurelyGo, "");
  }
  if (record.rules().has_mechanics()) drop_implied(record);
  make_utf8(record, encoding, choice);
  name_first_mover(record);
  if (const std::string rule = record.fact("RU"); record.rules_assumed && !trim(rule).empty()) {
    record.assumptions.push_back(
        fmt::format("RU[{}{}] is {}.", printable(rule.substr(0, kLongestRuleShown)),
                    rule.size() > kLongestRuleShown ? "..." : "",
                    rules_named(rule) ? "a variant that Tengen does not play" : "not understood"));
  }
  record.replay(Record::BadMoves::Refuse);
  return record;
}

// Keeps the record's own name for the rules, such as "Soosyrv-8", for as long as it is correct.
std::string rule_name(const Record& record) {
  const Rules& rules = record.rules();
  std::string own = record.fact("RU");
  // Freestyle rules that were only assumed stay unstated.
  if (record.rules_assumed && rules.same_game({})) return own;
  if (const auto named = rules_named(own); named && named->rules.same_game(rules)) return own;
  if (is_go(rules)) return own.empty() || rules_named(own) ? "Chinese" : own;
  if (is_othello(rules)) return "";
  const std::optional<int> number = game_of(rules).protocol_rule;
  return number ? std::to_string(*number) : to_string(rules);
}

void append_root(std::string& text, const Record& record) {
  const Rules& rules = record.rules();
  text += fmt::format("(;FF[4]GM[{}]SZ[{}{}]", game_of(rules).sgf_number, rules.width,
                      rules.width == rules.height ? "" : fmt::format(":{}", rules.height));
  RecordNode head;
  head.set("RU", rule_name(record));
  head.set("CA", "UTF-8");
  if (is_go(rules)) {
    head.set(kSurelyGo, "go");
    head.set("KM", fmt::format("{}", rules.komi));
  }
  // Other programs take a board to be empty unless the file sets it up.
  const Position start(rules);
  for (const Color color : kColors) {
    for (const Point point : sets_up(record.root()) ? PointSet() : start.board().stones(color))
      head.add('A' + color_letter(color), sgf_point(point, rules));
  }
  RecordNode root = record.root();
  root.set("RU", "");
  if (record.fact("RE").empty()) root.set("RE", result_value(record.position));
  append_properties(text, head.properties);
  append_properties(text, root.properties);
}

}  // namespace

void read_sgf(std::string_view text, const GameChoice& choice, const RecordVisitor& visit) {
  for (int game = 1; skip_to_game(text); ++game)
    visit(at_place(fmt::format("game {}", game), [&] { return read_game(text, choice); }));
}

std::string write_sgf(const Record& record) {
  const Tree& tree = record.tree;
  const auto is_branch = [&](NodeNumber node) {
    return tree.next_sibling(tree.first_child(tree.parent(node))) != kNowhere;
  };
  std::string text;
  text.reserve(std::size_t{8} * tree.size());
  append_root(text, record);
  for (NodeNumber node = tree.after(kRoot); node != kNowhere; node = tree.after(node)) {
    const RecordNode& step = tree[node];
    if (is_branch(node)) text += '(';
    text += ';';
    if (step.mover) {
      text += *step.mover == Color::Black ? 'B' : 'W';
      text += '[';
      text += sgf_move(step.stone, record.rules());
      text += ']';
    }
    append_properties(text, step.properties);
    if (tree.first_child(node) != kNowhere) continue;
    for (NodeNumber ended = node; ended != kRoot; ended = tree.parent(ended)) {
      if (is_branch(ended)) text += ')';
      if (tree.next_sibling(ended) != kNowhere) break;
    }
  }
  return text + ")\n";
}

}  // namespace tengen
