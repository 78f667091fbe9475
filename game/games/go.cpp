// Go, with area scoring, positional superko and no suicide. Two passes in a row end the game, and
// every stone that is still on the board then counts as alive (as Tromp and Taylor score).
#include <bitset>

#include "game/games/games.h"
#include "game/mechanics.h"
#include "support/error.h"

namespace tengen {
namespace {

constexpr int kLargestGoSide = 19;

struct GoMemory {
  // Only a stone on a point where one was captured can bring an earlier board back.
  PointSet vacated;
  // By the colour that took them.
  std::array<int, 2> captures;
  // The passes since the last stone.
  int passes;
};

// The stones as bitboards, for a board of up to Side by Side. An unused bit ends each row.
template <int Side>
class Goban {
  static constexpr int kStride = Side + 1;

 public:
  using Bits = std::bitset<std::size_t{kStride} * Side>;

  Goban(const Rules& rules, const GameState& state)
      : own(bits_of(state.stones[index_of(state.to_move)])),
        opponent(bits_of(state.stones[index_of(opposite(state.to_move))])) {
    for (int y = 0; y < rules.height; ++y)
      board_ = board_ << kStride | Bits((1U << rules.width) - 1);
    empty = board_ & ~(own | opponent);
  }

  static Bits bit_of(Point point) {
    // Setting one word of a bitset and then reading all of it would stall the processor.
    static const auto bits = [] {
      std::array<Bits, Bits().size()> all;
      for (std::size_t bit = 0; bit < all.size(); ++bit) all[bit].set(bit);
      return all;
    }();
    return bits[point.y() * kStride + point.x()];
  }
  static Bits bits_of(const PointSet& points) {
    Bits bits;
    for (int y = Side - 1; y >= 0; --y) bits = bits << kStride | Bits(points.row(y));
    return bits;
  }
  static PointSet points_of(Bits bits) {
    PointSet points;
    for (int y = 0; y < Side; ++y, bits >>= kStride)
      points.add_row(y, static_cast<std::uint32_t>((bits & Bits((1U << Side) - 1)).to_ulong()));
    return points;
  }

  Bits beside(const Bits& bits) const {
    return (bits << 1 | bits >> 1 | bits << kStride | bits >> kStride) & board_;
  }
  // The seeds, and all of `within` that is connected to them.
  Bits flood(Bits seeds, const Bits& within) const {
    for (Bits last; seeds != last;) {
      last = seeds;
      seeds |= beside(seeds) & within;
    }
    return seeds;
  }
  // Those of `stones`, which are of one colour, whose chains touch none of `liberties`.
  Bits dead(const Bits& stones, const Bits& liberties) const {
    return stones & ~flood(beside(liberties) & stones, stones);
  }
  // The stones whose chains have one, two and three liberties.
  std::array<Bits, 3> by_liberties() const {
    std::array<Bits, 3> found;
    for (const Bits& stones : {own, opponent}) {
      Bits seen;
      for (const Point stone : points_of(stones)) {
        if ((seen & bit_of(stone)).any()) continue;
        const Bits chain = flood(bit_of(stone), stones);
        const std::size_t liberties = (beside(chain) & empty).count();
        if (liberties - 1 < found.size()) found[liberties - 1] |= chain;
        seen |= chain;
      }
    }
    return found;
  }
  // The stones, and the empty points that reach no others.
  Bits area(const Bits& stones, const Bits& others) const {
    return flood(stones, empty) & ~flood(others, empty);
  }
  // The empty points that only the mover's stones touch, and too few of the opponent's diagonally
  // to cut those apart.
  Bits eyes() const {
    const auto sideways = [&](const Bits& bits) { return std::array{bits << 1, bits >> 1}; };
    Bits once;
    Bits twice;
    for (const Bits& shifted : sideways(opponent)) {
      for (const Bits& diagonal : {(shifted & board_) << kStride, (shifted & board_) >> kStride}) {
        twice |= once & diagonal;
        once |= diagonal;
      }
    }
    const Bits inner = board_ << 1 & board_ >> 1 & board_ << kStride & board_ >> kStride;
    return empty & ~beside(board_ & ~own) & ~twice & (inner | ~once);
  }

  // The stones are those of the side to move, and its opponent's.
  Bits own;
  Bits opponent;
  Bits empty;

 private:
  Bits board_;
};

// A small board fits into two words.
template <class Work>
[[gnu::flatten]] auto on_goban(const Rules& rules, const GameState& state, Work work) {
  constexpr int kSmallSide = 10;
  return std::max(rules.width, rules.height) <= kSmallSide
             ? work(Goban<kSmallSide>(rules, state))
             : work(Goban<kLargestGoSide>(rules, state));
}

class Go final : public Mechanics {
 public:
  // The planes have the stones whose chains have one, two and three liberties, the last move, and
  // ones if that was a pass. The first also has the moves that leave their chain one liberty.
  static constexpr int kPlanes = 5;

  Go()
      : Mechanics(
            {.symmetries = 0xFF, .repetition = Repetition::Forbidden, .sides_are_alike = true}) {}

  GameState start(const Rules& /*rules*/) const override { return {}; }

  void apply(const Rules& rules, Point move, GameState& state) const override {
    auto memory = state.recall<GoMemory>();
    const int mover = index_of(state.to_move);
    memory.passes = move == kPassMove ? memory.passes + 1 : 0;
    if (move != kPassMove) {
      const PointSet captured = on_goban(rules, state, [&](const auto& goban) {
        return goban.points_of(goban.dead(goban.opponent, goban.empty & ~goban.bit_of(move)));
      });
      state.stones[mover].insert(move);
      state.stones[1 - mover] = state.stones[1 - mover] - captured;
      memory.vacated = memory.vacated | captured;
      memory.captures[mover] += captured.size();
    }
    state.remember(memory);
    state.key = std::uint64_t{8} * memory.passes;
    state.to_move = opposite(state.to_move);
  }

  void carry_over(const GameState& earlier, GameState& setup) const override {
    auto memory = earlier.recall<GoMemory>();
    memory.passes = 0;
    setup.remember(memory);
  }

  PointSet legal_moves(const Position& position) const override {
    const auto memory = position.state().recall<GoMemory>();
    if (memory.passes == 2) return {};
    return on_goban(position.rules(), position.state(), [&](const auto& goban) {
      PointSet legal = position.board().empty_points();
      const PointSet enclosed = goban.points_of(goban.empty & ~goban.beside(goban.empty));
      for (const Point move : enclosed | (legal & memory.vacated)) {
        const auto [captured, is_suicide] = try_move(goban, move);
        if (is_suicide || (memory.vacated.contains(move) && repeats(position, move, captured)))
          legal.erase(move);
      }
      legal.insert(kPassMove);
      return legal;
    });
  }

  void check_size(int width, int height) const override {
    if (std::max(width, height) > kLargestGoSide)
      throw InputError("Go is played on up to {0}x{0}, not {1}x{2}", kLargestGoSide, width, height);
  }
  void check_setup(const Board& board) const override {
    const GameState state{{board.stones(Color::Black), board.stones(Color::White)}};
    const bool has_dead_stones = on_goban(board.rules(), state, [](const auto& goban) {
      return (goban.dead(goban.own, goban.empty) | goban.dead(goban.opponent, goban.empty)).any();
    });
    if (has_dead_stones) throw InputError("a chain of stones has no liberty");
  }

  std::optional<float> lead(const Position& position) const override {
    const auto [black, white] = owners(position);
    return static_cast<float>(black.size() - white.size()) - position.rules().komi;
  }
  std::array<PointSet, 2> owners(const Position& position) const override {
    return on_goban(position.rules(), {position.state().stones}, [](const auto& goban) {
      return std::array{goban.points_of(goban.area(goban.own, goban.opponent)),
                        goban.points_of(goban.area(goban.opponent, goban.own))};
    });
  }

  void fill_planes(const Position& position, std::span<PointSet> planes) const override {
    on_goban(position.rules(), position.state(), [&](const auto& goban) {
      const auto chains = goban.by_liberties();
      for (std::size_t plane = 0; plane < chains.size(); ++plane)
        planes[plane] = goban.points_of(chains[plane]);
      const auto takes = goban.beside(chains[0] & goban.opponent);
      for (const Point move : goban.points_of(goban.empty & ~takes) & position.legal_moves()) {
        const auto stone = goban.bit_of(move);
        if ((goban.beside(stone) & goban.empty).count() > 1) continue;
        if ((goban.beside(goban.flood(stone, goban.own)) & goban.empty & ~stone).count() == 1)
          planes[0].insert(move);
      }
    });
    if (position.move_count() == 0) return;
    const Point last = position.moves().back();
    if (last == kPassMove) planes[4] = position.board().points();
    if (last != kPassMove) planes[3].insert(last);
  }

  PointSet sensible_moves(const Position& position) const override {
    return position.legal_moves() -
           on_goban(position.rules(), position.state(),
                    [](const auto& goban) { return goban.points_of(goban.eyes()); });
  }

  std::string tally(const Position& position) const override {
    const float komi = position.rules().komi;
    if (position.is_over()) {
      const auto [black, white] = owners(position);
      return fmt::format("Area: Black {}, White {} and komi {}.", black.size(), white.size(), komi);
    }
    const auto [black, white] = position.state().recall<GoMemory>().captures;
    return fmt::format("Captures: Black {}, White {}. Komi {}.", black, white, komi);
  }
  std::string why_illegal(const Position& position, Point move) const override {
    const bool is_suicide = on_goban(position.rules(), position.state(), [&](const auto& goban) {
      return try_move(goban, move).second;
    });
    return is_suicide ? "is suicide" : "repeats an earlier board (ko)";
  }

 private:
  // The stones that the move captures, and whether it is suicide.
  template <int Side>
  static std::pair<PointSet, bool> try_move(const Goban<Side>& goban, Point move) {
    const auto stone = goban.bit_of(move);
    const auto liberties = goban.empty & ~stone;
    const auto captured =
        goban.dead(goban.flood(goban.beside(stone) & goban.opponent, goban.opponent), liberties);
    if (captured.any()) return {goban.points_of(captured), false};
    const auto next_to_liberty = goban.beside(liberties);
    return {{},
            (stone & next_to_liberty).none() &&
                (goban.flood(stone, goban.own) & next_to_liberty).none()};
  }

  static bool repeats(const Position& position, Point move, const PointSet& captured) {
    std::uint64_t hash = position.board().hash() ^ Board::stone_key(move, position.to_move());
    for (const Point stone : captured)
      hash ^= Board::stone_key(stone, opposite(position.to_move()));
    return position.has_occurred(hash);
  }
};

}  // namespace

NamedGame games::go() {
  static const Go mechanics;
  return {.name = "go",
          .title = "Go",
          .summary =
              "Surround more of the board. Capture the dead stones before you pass, since "
              "after two passes every stone counts.",
          .rules = {.width = 9,
                    .height = 9,
                    .row_length = 0,
                    .mechanics = &mechanics,
                    .has_pass = true,
                    .extra_planes = Go::kPlanes,
                    .komi = 7.5F},
          .preset = "go",
          .sgf_number = 1};
}

}  // namespace tengen
