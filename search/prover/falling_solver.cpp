#include "search/prover/falling_solver.h"

#include <algorithm>

#include "search/tactics/assess.h"
#include "support/parallel.h"

// A score is for the side to move: 0 for a draw, and for a win 1 more than the points that are
// still empty at its end. So it is the same wherever the search began.
namespace tengen {
namespace {

// A bitboard runs column by column from the bottom, with a spare bit on top of each.
using Bits = std::uint64_t;

constexpr int kCheckBits = 48;
constexpr std::int64_t kFallingNodesPerClockReading = 1024;
// With more stones than this, a position's mirror image seldom comes up.
constexpr int kMaxMirroredStones = 16;
// With fewer empty points than this, looking up the children costs more than it saves.
constexpr int kMinPointsToLookAhead = 12;

// Once a win is proven, this many nodes go to finding a shorter one.
constexpr std::int64_t kNodesToShorten = 500'000;
// The first budget for each move of a winning line.
constexpr std::int64_t kFirstNodesPerMove = 2000;

// The hash is a bijection, and the bucket's index holds the bits that `check` lacks, so two
// positions never collide.
struct BoundEntry {
  std::uint64_t check : kCheckBits;
  std::uint64_t is_lower : 1;
  // The binary logarithm of the nodes that it took, or 0 in a free entry.
  std::uint64_t work : 7;
  std::int64_t score : 8;

  bool settles(int beta) const { return work > 0 && (is_lower != 0) == (score >= beta); }
};

struct Stones {
  // The stones of the side to move.
  Bits own = 0;
  Bits all = 0;
  int empty = 0;

  Stones after(Bits move) const { return {own ^ all, all | move, empty - 1}; }
};

Proof proof_of(int score, int empty) {
  if (score == 0) return Proof::draw();
  return score > 0 ? Proof::win(empty - score + 1) : Proof::loss(empty + score + 1);
}

}  // namespace

class FallingSolver::Worker {
 public:
  Worker(FallingSolver& solver, int thread, const Budget& budget)
      : solver_(solver),
        budget_(budget),
        width_(solver.rules_.width),
        stride_(solver.rules_.height + 1),
        mirrored_from_(solver.rules_.area() - kMaxMirroredStones),
        index_shift_(std::countl_zero(std::uint64_t{solver.table_.size()}) + 1) {
    const int height = stride_ - 1;
    for (int x = 0; x < width_; ++x) {
      bottom_ |= Bits{1} << x * stride_;
      for (int y = height - 1; y >= 0; y -= 2) second_rows_ |= Bits{1} << (x * stride_ + y);
      // Columns are tried from the centre outwards. Threads diverge by starting on different sides.
      const int step = (x + 1) / 2 * (x % 2 == 0 ? 1 : -1);
      const int column = thread % 2 == 0 ? width_ / 2 + step : (width_ - 1) / 2 - step;
      columns_.push_back(((Bits{1} << height) - 1) << column * stride_);
      board_ |= columns_.back();
    }
  }
  Worker(const Worker&) = delete;
  ~Worker() { solver_.nodes_ += nodes_; }

  // Returns the bound that `search` gives, or nothing if the budget is spent first.
  std::optional<int> bound(const Position& position, int beta) {
    const auto bits_of = [&](const PointSet& points) {
      Bits bits = 0;
      for (const Point point : points) bits |= Bits{1} << (point.x() * stride_ + point.y());
      return bits;
    };
    const Board& board = position.board();
    const Stones stones{bits_of(board.stones(position.to_move())), bits_of(board.occupied()),
                        board.empty_points().size()};
    if ((completions(stones.own) & playable(stones)) != 0) return stones.empty;
    const int score = search(stones, completions(stones.own ^ stones.all), beta);
    return is_spent_ ? std::nullopt : std::optional(score);
  }

 private:
  struct Move {
    Bits stone;
    Bits completions;
    std::uint64_t hash;
    int rank;
  };

  Bits playable(const Stones& stones) const { return (stones.all + bottom_) & board_; }

  // The points, empty or not, on which a stone would make four with these.
  Bits completions(Bits own) const {
    Bits points = own << 1 & own << 2 & own << 3;
    for (const int step : {stride_ - 1, stride_, stride_ + 1}) {
      const Bits before = own << step;
      const Bits behind = own >> step;
      points |= (before & before << step & (before << 2 * step | behind)) |
                (behind & behind >> step & (behind >> 2 * step | before));
    }
    return points & board_;
  }

  std::uint64_t hash_of(const Stones& stones) const {
    Bits key = stones.own + stones.all;
    if (stones.empty >= mirrored_from_) {
      Bits mirrored = 0;
      for (int x = 0; x < width_; ++x)
        mirrored = mirrored << stride_ | (key >> x * stride_ & ((Bits{1} << stride_) - 1));
      key = std::min(key, mirrored);
    }
    return key * 0x9E37'79B9'7F4A'7C15;
  }

  Bucket& bucket_of(std::uint64_t hash) const { return solver_.table_[hash >> index_shift_]; }

  static bool is_of(BoundEntry entry, std::uint64_t hash) {
    return entry.check == (hash & ((std::uint64_t{1} << kCheckBits) - 1));
  }

  std::optional<int> look_up(std::uint64_t hash, int beta) const {
    for (const auto& slot : bucket_of(hash).entries) {
      const auto entry = std::bit_cast<BoundEntry>(slot.load(std::memory_order_relaxed));
      if (is_of(entry, hash) && entry.settles(beta)) return static_cast<int>(entry.score);
    }
    return std::nullopt;
  }

  void store(std::uint64_t hash, int score, int beta, std::int64_t nodes) const {
    const BoundEntry fresh{hash, score >= beta ? 1U : 0U,
                           static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(nodes))),
                           score};
    auto& [first, second] = bucket_of(hash).entries;
    const auto old = std::bit_cast<BoundEntry>(first.load(std::memory_order_relaxed));
    if (fresh.work >= old.work) second.store(std::bit_cast<Bits>(old), std::memory_order_relaxed);
    (fresh.work >= old.work ? first : second)
        .store(std::bit_cast<Bits>(fresh), std::memory_order_relaxed);
  }

  // Claimeven: where each column has an even number of empty points, the opponent can answer every
  // stone with the one above it, and so take every second row. Returns an upper bound on the score.
  int claimeven_bound(const Stones& stones) const {
    if ((playable(stones) & second_rows_) != 0) return stones.empty;
    const Bits own = stones.own | (board_ & ~stones.all & ~second_rows_);
    if ((completions(own) & own) != 0) return stones.empty;
    const Bits theirs = board_ & ~own;
    return (completions(theirs) & theirs) != 0 ? -1 : 0;
  }

  // A lower bound of at least `beta`, or an upper bound below it. The side to move cannot win at
  // once, and `threats` are the opponent's completions.
  int search(const Stones& stones, Bits threats, int beta) {
    const std::int64_t nodes_before = nodes_++;
    if (nodes_before % kFallingNodesPerClockReading == 0 && budget_.spent(nodes_before))
      is_spent_ = true;
    threats &= ~stones.all;
    Bits safe = playable(stones);
    if (const Bits blocks = safe & threats; blocks != 0)
      safe = std::has_single_bit(blocks) ? blocks : 0;
    safe &= ~(threats >> 1);
    if (safe == 0) return 1 - stones.empty;
    if (stones.empty <= 2) return 0;
    // Neither side can win with its next stone.
    if (beta > stones.empty - 2) return stones.empty - 2;
    if (beta <= 3 - stones.empty) return 3 - stones.empty;
    if (std::has_single_bit(safe))
      return -search(stones.after(safe), completions(stones.own | safe), 1 - beta);
    if (const int most = claimeven_bound(stones); most < beta) return most;
    const std::uint64_t hash = hash_of(stones);
    if (const std::optional<int> known = look_up(hash, beta)) return *known;

    InlineVector<Move, kMaxSide> moves;
    for (const Bits column : columns_) {
      const Bits stone = safe & column;
      if (stone == 0) continue;
      const Bits made = completions(stones.own | stone);
      const Move move{stone, made, hash_of(stones.after(stone)), std::popcount(made & ~stones.all)};
      __builtin_prefetch(&bucket_of(move.hash));
      int place = moves.size();
      for (moves.push_back(move); place > 0 && moves[place - 1].rank < move.rank; --place)
        std::swap(moves[place - 1], moves[place]);
    }
    if (stones.empty >= kMinPointsToLookAhead) {
      for (const Move& move : moves) {
        if (const auto known = look_up(move.hash, 1 - beta); known && -*known >= beta)
          return -*known;
      }
    }
    int best = 1 - stones.empty;
    for (const Move& move : moves) {
      best = std::max(best, -search(stones.after(move.stone), move.completions, 1 - beta));
      if (is_spent_) return 0;
      if (best >= beta) break;
    }
    store(hash, best, beta, nodes_ - nodes_before);
    return best;
  }

  FallingSolver& solver_;
  const Budget& budget_;
  int width_;
  int stride_;
  // The fewest empty points with which mirror images share an entry.
  int mirrored_from_;
  int index_shift_;
  Bits bottom_ = 0;
  Bits board_ = 0;
  // The top row, and every second one below it.
  Bits second_rows_ = 0;
  InlineVector<Bits, kMaxSide> columns_;
  std::int64_t nodes_ = 0;
  bool is_spent_ = false;
};

bool FallingSolver::suits(const Rules& rules) {
  return rules.stones_fall && rules.row_length == 4 && rules.width * (rules.height + 1) <= 64;
}

FallingSolver::FallingSolver(const Rules& rules, int threads, std::size_t bytes)
    : rules_(rules),
      threads_(threads),
      table_(
          std::bit_floor(std::max(bytes / sizeof(Bucket), std::size_t{1} << (64 - kCheckBits)))) {}

std::optional<int> FallingSolver::bound(const Position& position, int beta, const Budget& budget,
                                        int threads) {
  std::optional<int> score;
  std::stop_source done;
  run_workers(threads, done.get_token(), [&](int thread, const std::stop_token& stop) {
    const Budget own = budget.or_until(stop);
    const std::optional<int> found = Worker(*this, thread, own).bound(position, beta);
    if (found && done.request_stop()) score = found;
  });
  return score;
}

// Bisects the score of a win or a loss, for as long as the `nodes` last.
int FallingSolver::shorten(const Position& position, int score, std::int64_t nodes) {
  const int sign = score > 0 ? 1 : -1;
  int least = sign * score;
  for (int most = position.board().empty_points().size(); least < most;) {
    const int middle = (least + most + 1) / 2;
    const std::int64_t before = nodes_;
    const std::optional<int> found =
        bound(position, sign > 0 ? middle : 1 - middle, Budget({.nodes = nodes}, {}), 1);
    nodes -= nodes_ - before;
    if (!found) break;
    (sign * *found >= middle ? least : most) = sign * *found;
  }
  return sign * least;
}

Proof FallingSolver::prove(const Position& position, const Budget& budget, int threads,
                           std::int64_t nodes_to_shorten) {
  std::optional<int> score = bound(position, 1, budget, threads);
  if (score == 0) score = bound(position, 0, budget, threads);
  if (!score) return {};
  return proof_of(*score == 0 ? 0 : shorten(position, *score, nodes_to_shorten),
                  position.board().empty_points().size());
}

Proof FallingSolver::prove(const Position& position, const Budget& budget) {
  return prove(position, budget, threads_, kNodesToShorten);
}

std::vector<Point> FallingSolver::winning_line(Position position, Color winner) {
  const int first = position.move_count();
  for (std::int64_t nodes = kFirstNodesPerMove; !assess(position).proof.is_known();) {
    std::pair<Proof, Point> best{Proof::loss(0), Point()};
    for (const Point move : assess(position).moves) {
      position.play(move);
      const Proof after = position.is_over()
                              ? Proof::of_result(position)
                              : prove(position, Budget({.nodes = nodes}, {}), 1, nodes);
      position.undo();
      best = std::max(best, {after.one_stone_earlier(false), move});
    }
    if (position.to_move() == winner && !best.first.is_win()) {
      nodes *= 4;
    } else {
      position.play(best.second);
      nodes = kFirstNodesPerMove;
    }
  }
  play_out_assessed(position);
  return position.move_list(first);
}

}  // namespace tengen
