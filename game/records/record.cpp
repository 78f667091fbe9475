#include "game/records/record.h"

#include <algorithm>

#include "game/games/games.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen {

Record::Record(const Position& game) : position(game.after_moves(0)) {
  if (position.has_setup()) {
    for (const Color color : kColors) {
      for (const Point point : position.board().stones(color))
        root().add('A' + color_letter(color), sgf_point(point, rules()));
    }
    for (const Point point : Position(rules()).board().occupied() & position.board().empty_points())
      root().add("AE", sgf_point(point, rules()));
    root().set("PL", color_letter(position.to_move()));
  }
  for (const Point move : game.moves()) play(move);
}

std::vector<NodeNumber> Record::move_nodes() const {
  std::vector<NodeNumber> nodes = main_line();
  std::erase_if(nodes, [&](NodeNumber node) { return !tree[node].mover; });
  return nodes;
}

std::vector<Point> Record::moves() const {
  std::vector<Point> all(position.moves().begin(), position.moves().end());
  if (spare_stone) all.push_back(spare_stone);
  return all;
}

Position Record::last_position() const {
  Position last = position;
  if (after_pass_) give_up_turn(last, opposite(*after_pass_));
  return last;
}

Position Record::position_at(NodeNumber node) const {
  Position reached(rules());
  for (const NodeNumber step : tree.path_to(node)) enter(reached, tree[step]);
  return reached;
}

bool Record::has_setup() const {
  Position reached(rules());
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.first_child(node)) {
    if (!sets_up(tree[node])) continue;
    if (node != kRoot) return true;
    set_up(reached, tree[node]);
  }
  return reached.has_setup();
}

std::string Record::fact(std::string_view name) const {
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.first_child(node)) {
    if (tree[node].has(name)) return std::string(tree[node].value(name));
  }
  return "";
}

Result Record::result() const {
  if (position.is_over() && !is_go(rules())) return position.result();
  const Result stated = parse_result(fact("RE"));
  return stated == Result::Unfinished ? position.result() : stated;
}

std::optional<int> Record::exact_value() const {
  const std::optional<int> score = to_number<int>(root().value(kExactScore));
  return score ? std::optional(std::clamp(*score, -1, 1)) : std::nullopt;
}

int Record::opening_stones() const {
  if (const auto stated = to_number<int>(root().value(kOpeningStones))) return std::max(*stated, 0);
  // c-gomoku-cli marks the opening's moves with this comment.
  return static_cast<int>(std::ranges::count(
      main_line(), "opening move", [&](NodeNumber node) { return tree[node].value("C"); }));
}

void Record::set_opening_stones(int count) {
  root().set(kOpeningStones, count > 0 ? std::to_string(count) : "");
}

Color Record::next_mover() const { return after_pass_.value_or(position.to_move()); }

void Record::follow(const RecordNode& node) {
  if (sets_up(node) || (node.stone && after_pass_)) {
    position = last_position();
    after_pass_.reset();
    set_up(position, node);
    if (position.move_count() == 0) spare_stone = {};
  }
  if (!node.mover) return;
  const int number = move_count + 1;
  if (node.is_pass()) {
    after_pass_ = opposite(*node.mover);
  } else if (position.is_over() && position.stones_left() < rules().stones_per_turn &&
             !spare_stone && position.board().is_empty(node.stone)) {
    spare_stone = node.stone;
  } else {
    if (position.is_turn_of(opposite(*node.mover))) {
      if (position.move_count() > 0) {
        throw InputError("move {} is {}'s, but in {} it is {}'s turn", number,
                         to_string(*node.mover), to_string(rules()), to_string(position.to_move()));
      }
      position = Position(position.board(), *node.mover);
    }
    if (position.ended_by_foul() && unclaimed_foul == 0) unclaimed_foul = move_count;
    play_checked(position, node.stone, number);
  }
  move_count = number;
}

void Record::play(Point move) {
  if (move != kPassMove && position.must_pass()) append({next_mover(), kPassMove});
  append({next_mover(), move});
}

void Record::append(RecordNode node) {
  follow(node);
  last_ = tree.add(last_, std::move(node));
}

void Record::replay(BadMoves bad_moves) {
  if (position.stone_count() > 0 || position.has_setup()) position = Position(rules());
  spare_stone = {};
  move_count = unclaimed_foul = 0;
  after_pass_.reset();
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.first_child(node)) {
    last_ = node;
    RecordNode& step = tree[node];
    try {
      follow(step);
    } catch (const InputError& error) {
      if (bad_moves == BadMoves::Refuse || !step.mover || rules().moves_pieces()) throw;
      assumptions.push_back(fmt::format("A stone is taken for a set-up one: {}.", error.what()));
      if (step.stone != kPassMove)
        step.add('A' + color_letter(*step.mover), sgf_point(step.stone, rules()));
      step.set("PL", color_letter(opposite(*step.mover)));
      step.mover.reset();
      step.stone = {};
      follow(step);
    }
  }
}

Record Record::line_to(NodeNumber node) const {
  Record line(rules());
  line.rules_assumed = rules_assumed;
  line.root() = root();
  if (node != last_) {
    line.root().set("RE", "");
    line.root().set(kExactScore, "");
  }
  for (NodeNumber end = kRoot; const NodeNumber step : tree.path_to(node)) {
    if (step != kRoot) end = line.tree.add(end, tree[step]);
  }
  line.replay(BadMoves::SetUp);
  return line;
}

Record Record::under_rules(const Rules& other) const {
  Record changed = *this;
  if (states_board_result()) changed.root().set("RE", "");
  Rules moved = resized(other, rules().width, rules().height);
  if (is_go(moved)) {
    if (is_go(rules())) moved.komi = rules().komi;
    if (const std::string komi = stated_komi(*this); !komi.empty()) moved = with_komi(moved, komi);
    changed.root().set("KM", "");
  }
  changed.position = Position(moved);
  changed.rules_assumed = false;
  changed.replay(BadMoves::Refuse);
  return changed;
}

GameChoice GameChoice::parse(std::string_view name) {
  const Rules rules = parse_rules(name);
  const auto colons = std::ranges::count(name, ':');
  return {.rules = rules,
          .is_given = true,
          .has_size = colons > 0 || game_of(rules).has_one_size,
          .has_komi = colons > 1};
}

std::string stated_komi(const Record& record) {
  std::string komi(trim(record.fact("KM")));
  std::ranges::replace(komi, ',', '.');
  // The Fox server writes hundredths: of a point, as in 650, or of a Chinese stone, as in 375.
  const int hundredths = to_number<int>(komi).value_or(0);
  if (hundredths < 100 ||
      std::ranges::count(record.root().properties, Property{"AP", "foxwq"}) == 0)
    return komi;
  return fmt::format("{}", hundredths / (hundredths < 400 ? 50.0 : 100.0));
}

Record start_record(const StatedGame& stated, const GameChoice& choice) {
  Rules rules = choice.is_given ? choice.rules : stated.rules.value_or(choice.rules);
  if (stated.size) {
    const auto [width, height] = *stated.size;
    if (choice.has_size && (width != rules.width || height != rules.height)) {
      throw InputError("its board is {}x{}, but the game is {}", width, height, to_string(rules));
    }
    rules = resized(rules, width, height);
  }
  if (is_go(rules) && !stated.komi.empty() && !choice.has_komi)
    rules = with_komi(rules, stated.komi);
  Record record(rules);
  record.rules_assumed = !choice.is_given && (!stated.rules || stated.is_hint);
  return record;
}

}  // namespace tengen
