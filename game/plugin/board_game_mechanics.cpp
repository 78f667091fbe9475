#include "game/plugin/board_game_mechanics.h"

#include "game/plugin/translation.h"
#include "support/random.h"

namespace tengen {
namespace {

using game_v2::State;

State plugin_state(const Rules& rules, const GameState& state) {
  State result{rules.width,
               rules.height,
               stone_of(state.to_move),
               static_cast<game_v2::Outcome>(state.result),
               {},
               state.recall<decltype(State::memory)>()};
  write_stones(state, rules, result.stones);
  return result;
}

bool are_equal(const State& one, const State& other) {
  return std::tie(one.width, one.height, one.to_move, one.outcome, one.stones, one.memory) ==
         std::tie(other.width, other.height, other.to_move, other.outcome, other.stones,
                  other.memory);
}

class MoveCollector final : public game_v2::MoveList {
 public:
  explicit MoveCollector(const Rules& rules) : rules_(rules) {}

  void add(game_v2::Move move) override {
    const auto [from, to] = move;
    Point made = move.is_pass() && rules_.has_pass ? kPassMove : Point();
    if (rules_.contains(from.x, from.y) && rules_.contains(to.x, to.y))
      made = move_between({from.x, from.y}, {to.x, to.y}, rules_);
    if (made) moves_.insert(made);
    if (!made) stray_ = move;
  }

  // The error is thrown here, since a plugin may be built without exceptions.
  const PointSet& moves(std::string_view game) const {
    if (moves_.size() > kMaxPoints)
      throw InputError("{}: it has over {} legal moves at once", game, kMaxPoints);
    if (!stray_) return moves_;
    if (stray_->is_pass()) throw InputError("{}: it lists a pass, but has_pass is false", game);
    const auto [from, to] = *stray_;
    const bool is_on_board = rules_.contains(from.x, from.y) && rules_.contains(to.x, to.y);
    throw InputError("{}: it lists a move from ({}, {}) to ({}, {}), which is {}", game, from.x,
                     from.y, to.x, to.y,
                     is_on_board ? "not among its displacements" : "off the board");
  }

 private:
  const Rules& rules_;
  PointSet moves_;
  std::optional<game_v2::Move> stray_;
};

}  // namespace

GameFunctions::GameFunctions(const game_v2::Game& game)
    : start(game.start), legal_moves(game.legal_moves), play(game.play), label(game.label) {
  if (game.score != nullptr) {
    scores = [score = game.score](const State& state) {
      return std::array{score(state, game_v2::Stone::Black), score(state, game_v2::Stone::White)};
    };
  }
  if (game.planes == nullptr) return;
  planes = [bits_at = game.planes](const State& state, std::span<unsigned> cells) {
    for (int y = 0; y < state.height; ++y) {
      for (int x = 0; x < state.width; ++x) cells[y * state.width + x] = bits_at(state, {x, y});
    }
  };
}

BoardGameMechanics::BoardGameMechanics(const game_v2::Game& game, GameFunctions functions)
    : Mechanics({.symmetries = game.symmetries | 1U,
                 .repetition = static_cast<Repetition>(game.repetition),
                 .is_in_python = functions.are_in_python}),
      game_(game),
      functions_(std::move(functions)) {
  for (const auto [x, y] : std::span(game.displacements, game.displacement_count))
    displacements_.push_back({x, y});
}

template <class Question>
auto BoardGameMechanics::ask(const Position& position, Question question) const {
  const State original = plugin_state(position.rules(), position.state());
  // The copy is not const, so that a plugin's changes to it can be seen.
  State shown =
      original;  // NOLINT(misc-const-correctness, performance-unnecessary-copy-initialization)
  const auto answer = question(shown);
  if (!are_equal(shown, original))
    throw InputError("{}: it changes a const State; only start and play may change one",
                     game_.name);
  return answer;
}

void BoardGameMechanics::take_changes(const State& changed, GameState& state) const {
  const std::optional<Color> mover = color_of(changed.to_move);
  if (!mover) throw InputError("{}: it sets to_move to neither Black nor White", game_.name);
  if (changed.width != game_.width || changed.height != game_.height)
    throw InputError("{}: it changes the board's size", game_.name);
  state.to_move = *mover;
  state.result = result_of(changed.outcome, game_.name);
  state.stones = {};
  for (int y = 0; y < game_.height; ++y) {
    std::array<std::uint32_t, 3> rows{};
    for (int x = 0; x < game_.width; ++x) {
      const auto stone = static_cast<std::size_t>(changed.stones[y * game_.width + x]);
      if (stone >= rows.size())
        throw InputError("{}: it puts {} on the board, which is not a Stone", game_.name, stone);
      rows[stone] |= 1U << x;
    }
    for (const Color color : kColors)
      state.stones[index_of(color)].add_row(y, rows[1 + index_of(color)]);
  }
  state.remember(changed.memory);
  state.key = 0;
  using Words = std::array<std::uint64_t, GameState::kMemoryBytes / sizeof(std::uint64_t)>;
  for (std::uint64_t salt = 0; const std::uint64_t word : state.recall<Words>())
    state.key += scramble(word + (salt += kGoldenGamma));
}

GameState BoardGameMechanics::start(const Rules& rules) const {
  GameState state;
  State changed = plugin_state(rules, state);
  if (functions_.start) functions_.start(changed);
  take_changes(changed, state);
  if (state.to_move != Color::Black) throw InputError("{}: Black must move first", game_.name);
  return state;
}

void BoardGameMechanics::apply(const Rules& rules, Point move, GameState& state) const {
  State changed = plugin_state(rules, state);
  if (move == kPassMove) {
    functions_.play(changed, game_v2::Move::pass());
  } else {
    const auto [from, to] = ends_of(move, rules);
    functions_.play(changed, {{from.x(), from.y()}, {to.x(), to.y()}});
  }
  take_changes(changed, state);
}

bool BoardGameMechanics::repeats(const Position& position, Point move) const {
  GameState next = position.state();
  apply(position.rules(), move, next);
  Board board = position.board();
  board.replace_stones(next.stones);
  return position.has_occurred(board.hash());
}

PointSet BoardGameMechanics::legal_moves(const Position& position) const {
  PointSet legal = ask(position, [&](const State& state) {
    MoveCollector collector(position.rules());
    functions_.legal_moves(state, collector);
    return collector.moves(game_.name);
  });
  if (traits.repetition != Repetition::Forbidden) return legal;
  for (const Point move : legal - PointSet::of(kPassMove)) {
    if (repeats(position, move)) legal.erase(move);
  }
  return legal;
}

Result BoardGameMechanics::final_result(const Position& position) const {
  return game_.loses_without_move && position.legal_moves().empty()
             ? win_for(opposite(position.to_move()))
             : Mechanics::final_result(position);
}

std::array<int, 2> BoardGameMechanics::scores(const Position& position) const {
  return ask(position, [&](const State& state) { return functions_.scores(state); });
}

std::optional<float> BoardGameMechanics::lead(const Position& position) const {
  if (!functions_.scores) return std::nullopt;
  const auto [black, white] = scores(position);
  return static_cast<float>(std::int64_t{black} - white);
}

void BoardGameMechanics::fill_planes(const Position& position, std::span<PointSet> planes) const {
  if (planes.empty()) return;
  const unsigned all_bits = ask(position, [&](const State& state) {
    std::array<unsigned, kMaxPoints> cells{};
    functions_.planes(state, cells);
    unsigned seen = 0;
    for (const Point point : position.board().points()) {
      const unsigned bits = cells[position.rules().cell(point)];
      seen |= bits;
      for_each_bit(bits & ((1U << planes.size()) - 1),
                   [&](int plane) { planes[plane].insert(point); });
    }
    return seen;
  });
  if (all_bits >> planes.size() != 0) {
    throw InputError("{}: it sets bit {} of its planes, but extra_planes is {}", game_.name,
                     std::bit_width(all_bits) - 1, planes.size());
  }
}

char BoardGameMechanics::label(const Position& position, Point point) const {
  if (!functions_.label) return '\0';
  const char letter = ask(position, [&](const State& state) {
    return functions_.label(state, {point.x(), point.y()});
  });
  const bool is_letter = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
  if (letter != '\0' && !is_letter)
    throw InputError("{}: its label is {}, which is not a letter", game_.name, int{letter});
  return letter;
}

std::string BoardGameMechanics::tally(const Position& position) const {
  if (!functions_.scores) return "";
  const auto [black, white] = scores(position);
  return fmt::format("Score: Black {}, White {}.", black, white);
}

}  // namespace tengen
