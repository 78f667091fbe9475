#include "frontends/analysis/review.h"

#include <algorithm>

#include "frontends/analysis/analysis.h"
#include "frontends/analysis/solving.h"
#include "support/error.h"

namespace tengen {
namespace {

constexpr float kMistake = 0.15F;
// A side whose win chance is below this counts as lost.
constexpr float kLost = 0.25F;
// A smaller difference between two searches' win chances is noise.
constexpr float kNoise = 0.03F;
// A proof about a single move gets this share of the budget for proving a position lost.
constexpr double kShareOfOneMove = 0.25;
// After this many of the analyst's moves are refuted, its next one is accepted without proof.
constexpr int kMostRefutations = 8;

// A position's evaluation for one side, which need not be the side to move.
struct SideEvaluation {
  float chance = 0;
  Proof proof{};
  std::vector<Point> turn{};

  static SideEvaluation of(Proof proof, Point move) {
    return {(proof.value() + 1) / 2, proof, {move}};
  }
  // Returns the evaluation for the player of the `stone` that led to this position.
  SideEvaluation before(Point stone, bool same_side) const {
    return {same_side ? chance : 1 - chance, proof.one_stone_earlier(same_side), {stone}};
  }
};

struct PlayedStone {
  int number;
  Position before;
  Point stone;
  // This is false if a pass or a set-up comes before the next reviewed position.
  bool leads_to_next = true;
};

// The mover's evaluation of the move that was played, and of the best move.
struct Alternatives {
  SideEvaluation played;
  SideEvaluation best{};
};

Position after_stone(Position position, Point stone) {
  position.play(stone);
  return position;
}

std::vector<PlayedStone> stones_played(const Record& game) {
  std::vector<PlayedStone> stones;
  Position position(game.rules());
  for (int number = 0; const NodeNumber node : game.main_line()) {
    const RecordNode& step = game.tree[node];
    if (!stones.empty() && (step.is_pass() || sets_up(step))) stones.back().leads_to_next = false;
    if (step.mover) ++number;
    set_up(position, step);
    if (const std::optional<Color> mover = step.mover; mover && step.stone) {
      // A record may continue after a forbidden move.
      if (position.ended_by_foul()) position = Position(position.board(), *mover);
      if (position.is_turn_of(*mover)) stones.push_back({number, position, step.stone});
    }
    enter(position, {step.mover, step.stone});
  }
  return stones;
}

// Reviews a game backwards, so that each search and proof reuses what the later ones found.
class Reviewer {
 public:
  Reviewer(const Record& game, const Analyst& analyst, std::stop_token stop)
      : analyst_(analyst),
        stop_(std::move(stop)),
        opening_stones_(game.opening_stones()),
        solver_(make_solver(game.rules(),
                            analyst.proving.milliseconds.value_or(kSolvingMilliseconds),
                            analyst.proving.nodes ? 1 : analyst.threads, analyst.memory_bytes)) {}

  ReviewedMove review(const PlayedStone& played) {
    const Position& position = played.before;
    const Position reached = after_stone(position, played.stone);
    if (!next_ || !played.leads_to_next || reached.is_over()) next_ = evaluate(reached);
    Alternatives choices{next_->before(played.stone, reached.to_move() == position.to_move())};
    find_best(position, choices);
    const bool falls_into_loss = choices.played.proof.is_loss() && played.number > opening_stones_;
    if (falls_into_loss || describe(played, choices).is_mistake())
      verify_with_solver(position, choices);

    ReviewedMove move = describe(played, choices);
    if (move.allows_win) move.line = prove_win(reached, opposite(move.mover), kShareOfOneMove).line;
    stays_lost_[index_of(move.mover)] &= std::max(move.chance_before, move.chance_after) < kLost;
    next_ = choices.best;
    solver_.note(position, choices.best.proof, choices.best.turn.front());
    return move;
  }

 private:
  // Returns the evaluation for the side to move.
  SideEvaluation evaluate(const Position& position, const PointSet& excluded = {}) {
    Limits limits = analyst_.limits;
    limits.focus = {excluded};
    Decision decision = analyze(analyst_.player, position, limits, stop_);
    if (!decision.value) {
      throw InputError(
          "this player does not judge positions; review with a net, alphabeta, uct or perfect");
    }
    if (excluded.empty() && !position.is_over())
      solver_.note(position, decision.proof, decision.turn.front());
    return {(*decision.value + 1) / 2, decision.proof, std::move(decision.turn)};
  }

  bool can_exclude(const Position& position, const PointSet& moves) const {
    return analyst_.player.can_focus() && !(position.legal_moves() - moves).empty();
  }

  Solution prove_win(const Position& position, Color winner, double share) {
    return solver_.prove_win(position, winner, Budget(analyst_.proving, stop_).share(share));
  }

  // Returns the mover's evaluation if `winner` is proven to win after the `stone`.
  std::optional<SideEvaluation> prove_win_after(const Position& position, Point stone,
                                                Color winner) {
    const Position reached = after_stone(position, stone);
    const Proof proof = prove_win(reached, winner, kShareOfOneMove).proof;
    if (!proof.is_known()) return std::nullopt;
    return SideEvaluation::of(proof.one_stone_earlier(reached.to_move() == position.to_move()),
                              stone);
  }

  // If the analyst would have made the same bad move, a search without it finds the alternative.
  void find_best(const Position& position, Alternatives& choices) {
    auto& [played, best] = choices;
    const Point stone = played.turn.front();
    best = evaluate(position);
    const bool agrees = std::ranges::count(best.turn, stone) > 0;
    if (best.proof.is_loss() || (agrees && best.proof.is_win())) {
      played = best = SideEvaluation::of(best.proof, stone);
      return;
    }
    if (agrees) {
      PointSet tried;
      tried.insert(stone);
      const bool is_misled = best.chance > played.chance + kNoise || played.proof.is_loss();
      if (!is_misled || !can_exclude(position, tried)) return take_played(choices);
      best = evaluate(position, tried);
      if (best.proof.is_loss() && played.proof.is_loss() && !passing_may_help(position)) {
        best = SideEvaluation::of(std::max(best.proof, played.proof), stone);
        return;
      }
    }
    if (played.chance >= best.chance && !best.proof.is_win()) take_played(choices);
    if (played.proof.is_win()) best = played;
  }

  // One move that loses does not prove that all do.
  static void take_played(Alternatives& choices) {
    choices.best = choices.played;
    if (!choices.best.proof.is_win()) choices.best.proof = {};
  }

  // Asks the solver before a move is called a mistake: does it win after all, does it lose by
  // force, did every other move lose too, and does the better move hold?
  void verify_with_solver(const Position& position, Alternatives& choices) {
    auto& [played, best] = choices;
    const Point stone = played.turn.front();
    const Color mover = position.to_move();
    if (!played.proof.is_known()) {
      const Color favourite = played.chance > 0.5F ? mover : opposite(mover);
      played = prove_win_after(position, stone, favourite).value_or(played);
    }
    if (played.proof.is_win()) best = played;
    if (!played.proof.is_loss() || best.proof.is_known()) return;
    if (const Proof proof = prove_win(position, opposite(mover), 1).proof; proof.is_known()) {
      best = SideEvaluation::of(proof, stone);
      return;
    }
    PointSet lost;
    lost.insert(stone);
    Proof longest = played.proof;
    for (int tries = 0; tries < kMostRefutations && best.turn.front() != stone; ++tries) {
      const auto refuted = prove_win_after(position, best.turn.front(), opposite(mover));
      if (!refuted) return;
      lost.insert(best.turn.front());
      longest = std::max(longest, refuted->proof);
      if (!can_exclude(position, lost)) return take_played(choices);
      best = evaluate(position, lost);
      if (best.proof.is_loss()) {
        best = SideEvaluation::of(std::max(longest, best.proof), stone);
        if (passing_may_help(position)) best.proof = {};
      }
    }
  }

  ReviewedMove describe(const PlayedStone& stone, const Alternatives& choices) const {
    const auto& [played, best] = choices;
    const Color mover = stone.before.to_move();
    return {.number = stone.number,
            .move = stone.stone,
            .mover = mover,
            .best = best.turn.front(),
            .chance_before = best.chance,
            .chance_after = played.chance,
            .is_opening = stone.number <= opening_stones_,
            .was_lost = best.proof.is_loss(),
            .allows_win = played.proof.is_loss() && best.turn.front() != stone.stone,
            .is_decisive =
                stays_lost_[index_of(mover)] && played.chance < kLost && best.chance >= kLost};
  }

  const Analyst& analyst_;
  std::stop_token stop_;
  int opening_stones_;
  Solver solver_;
  // The evaluation of the position that was reviewed last, for its side to move.
  std::optional<SideEvaluation> next_;
  // This is true for a colour whose win chance stays below kLost for the rest of the game.
  std::array<bool, 2> stays_lost_ = {true, true};
};

}  // namespace

Limits proving_limits(const Limits& each) {
  if (each.nodes) return {.nodes = std::clamp<std::int64_t>(*each.nodes, 400, 2000) * 200};
  return {std::clamp(20 * each.milliseconds.value_or(kReviewMilliseconds), 1000.0, 20'000.0)};
}

bool ReviewedMove::is_mistake() const {
  return !is_opening && move != best &&
         (allows_win || is_decisive || chance_before - chance_after > kMistake);
}

void review_backwards(const Record& game, const Analyst& analyst, const std::stop_token& stop,
                      const std::function<void(const ReviewedMove&)>& visit) {
  Reviewer reviewer(game, analyst, stop);
  for (std::vector<PlayedStone> stones = stones_played(game); !stones.empty(); stones.pop_back()) {
    const ReviewedMove move = reviewer.review(stones.back());
    if (stop.stop_requested()) return;
    visit(move);
  }
}

std::vector<ReviewedMove> review_game(const Record& game, const Analyst& analyst,
                                      const std::stop_token& stop) {
  std::vector<ReviewedMove> moves;
  review_backwards(game, analyst, stop, [&](const ReviewedMove& move) { moves.push_back(move); });
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace tengen
