#include "game/records/sgf.h"

#include <algorithm>
#include <cctype>

#include "game/games/games.h"
#include "game/records/sgf_rules.h"
#include "game/records/sgf_syntax.h"
#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestRuleShown = 120;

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

StatedGame stated_game(const Record& raw) {
  StatedGame stated;
  const std::optional<NamedRules> named = rules_named(raw.fact("RU"));
  if (named) stated = {named->rules, !named->is_exact};
  // Editors made for Go write RU[Japanese] whatever the game.
  const bool is_open = !named || (named->is_katagomos && named->rules == Rules());
  if (is_open && looks_like_connect6(raw)) stated.rules = parse_rules("connect6");
  const std::string size = raw.fact("SZ");
  const std::vector<std::string_view> sides = split(size, ":");
  if (!sides.empty()) {
    at_place("SZ", [&] {
      stated.size = {parse_number(sides.front(), kMinSide, kMaxSide),
                     parse_number(sides.back(), kMinSide, kMaxSide)};
    });
  }
  return stated;
}

// Returns no points for "resign", and one null point for a pass.
std::vector<Point> stones_of(const Property& move, const Rules& rules) {
  const std::string text = lower_case(trim(move.value));
  if (text == "resign") return {};
  if (text.empty() || text == "pass" || (text == "tt" && !rules.contains(19, 19))) return {Point()};
  return parse_sgf_points(text, rules);
}

// Adds a file's node after `parent`, as a node for each stone, and returns the last. A move that
// cannot be read stays a property, unless it is on the main line.
NodeNumber add_node(Record& record, NodeNumber parent, RecordNode& raw, bool is_main) {
  Tree& tree = record.tree;
  const bool is_root = parent == kNowhere;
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
  }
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
  const std::optional<int> number = game_of(rules).protocol_rule;
  return number ? std::to_string(*number) : to_string(rules);
}

void append_root(std::string& text, const Record& record) {
  const Rules& rules = record.rules();
  text += fmt::format("(;FF[4]GM[{}]SZ[{}{}]", rules.stones_per_turn == 2 ? 511 : 4, rules.width,
                      rules.width == rules.height ? "" : fmt::format(":{}", rules.height));
  RecordNode head;
  head.set("RU", rule_name(record));
  head.set("CA", "UTF-8");
  RecordNode root = record.root();
  root.set("RU", "");
  if (record.fact("RE").empty()) root.set("RE", result_value(record.position.result()));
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
      if (step.stone) text += sgf_point(step.stone, record.rules());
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
