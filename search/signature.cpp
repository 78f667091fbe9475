#include "search/signature.h"

#include <fmt/format.h>

#include "game/random_opening.h"
#include "search/classic/alphabeta.h"
#include "search/classic/perfect.h"
#include "search/classic/simple_players.h"
#include "search/classic/uct.h"
#include "search/mcts/net_player.h"
#include "search/prover/solver.h"

namespace tengen {
namespace {

constexpr std::size_t kSignatureBytes = std::size_t{8} << 20;

// An evaluator that prefers points that lengthen a row. It is exact on any processor.
class RowCounter final : public Evaluator {
 public:
  explicit RowCounter(const Rules& rules) : rules_(rules) {}

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      const auto& [seen, moves] = leaves[index];
      Evaluation& evaluation = evaluations[index] = {};
      int lead = 0;
      for (int rated = 0; const Point move : moves) {
        const int own = rows_through(move, seen.own);
        const int opposing = rows_through(move, seen.opponent);
        if (own + opposing == 0) continue;
        evaluation.rated.insert(move);
        evaluation.logits[rated++] =
            static_cast<float>(16 * (own + opposing) + move.slot() % 7) / 16;
        lead += own * own - opposing * opposing;
      }
      evaluation.value = static_cast<float>(std::clamp(lead + 30, -240, 240)) / 256;
    }
  }
  bool gains_from_batches() const override { return false; }

 private:
  int rows_through(Point point, const PointSet& stones) const {
    const auto run = [&](int dx, int dy) {
      int length = 0;
      for (int x = point.x() + dx, y = point.y() + dy;
           rules_.contains(x, y) && stones.contains({x, y}); x += dx, y += dy) {
        ++length;
      }
      return length;
    };
    int total = 0;
    for (const auto& [dx, dy] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
      const int length = run(dx, dy) + run(-dx, -dy);
      total += length * length;
    }
    return total;
  }

  Rules rules_;
};

class Signer {
 public:
  std::uint64_t hash() const { return hash_; }

  // Plays both sides for some turns, so that what a player keeps between turns counts too.
  void play(Player&& player, Position position, const Limits& limits, int turns) {
    player.new_game(1);
    for (int turn = 0; turn < turns && !position.is_over(); ++turn) {
      const Decision decision = player.decide(position, limits, {});
      add(decision.turn, decision.proof, decision.nodes);
      add_value(decision.value.value_or(0));
      for (const Candidate& candidate : decision.candidates)
        add(candidate.line, candidate.proof, candidate.visits);
      for (const Point move : decision.turn) position.play(move);
    }
  }

  void self_play(Position position, RootPolicy root) {
    Search search(position.rules(),
                  {.root = root, .puct = kSelfPlayPuct, .max_bytes = kSignatureBytes});
    search.reset(1);
    RowCounter counter(position.rules());
    Leaf leaf;
    Evaluation evaluation;
    for (int stone = 0; stone < 20 && !position.is_over(); ++stone) {
      for (search.start(position, 48); !search.finished();) {
        if (search.simulate(leaf) != Search::Step::NeedsNet) continue;
        counter.evaluate({&leaf, 1}, {&evaluation, 1});
        search.supply(evaluation);
      }
      for (const Edge& edge : search.root_edges()) add({&edge.move, 1}, edge.proof, edge.visits);
      add_value(search.root().value);
      position.play(search.best_edge().move);
    }
  }

  // Solves each position of a weak player's game, which has wins of many lengths.
  void solve_along(Position position, const EvaluatorFactory& evaluators) {
    GreedyPlayer player(position.rules(), 0.2);
    Solver solver(position.rules(), evaluators, 1, kSignatureBytes / 64);
    ProofTable table(kSignatureBytes / 64);
    Prover prover(table, 0, nullptr);
    for (int turn = 0; turn < 24 && !position.is_over(); ++turn) {
      const Solution solution = solver.solve(position, Budget({.nodes = 200}, {}));
      add(solution.line, solution.proof, solution.nodes);
      // The solver stops before it reaches its VCT search, so that is run directly.
      const ProofState vct =
          prover.prove(position, position.to_move(), 100, Budget({}, {}), Attacks::Vct);
      add({}, vct.wins() ? Proof::win(vct.stones) : Proof(), prover.nodes());
      for (const Point move : player.decide(position, {}, {}).turn) position.play(move);
    }
  }

 private:
  void add(std::span<const Point> moves, Proof proof, std::int64_t count) {
    for (const Point move : moves) hash_ = derive_seed(hash_, move.slot());
    hash_ = derive_seed(hash_, proof.is_win(), proof.is_loss(), proof.is_draw(),
                        proof.is_known() ? proof.stones() : 0, count);
  }
  // Drops the last digits, which depend on the order of additions.
  void add_value(float value) { hash_ = derive_seed(hash_, std::lround(value * 100)); }

  std::uint64_t hash_ = 0;
};

}  // namespace

std::string search_signature(const SearchSettings& settings) {
  const EvaluatorFactory counters = [](const Rules& rules) {
    return std::make_unique<RowCounter>(rules);
  };
  SearchSettings with_tactics = settings;
  with_tactics.max_bytes = kSignatureBytes;
  SearchSettings without_tactics = with_tactics;
  without_tactics.tactics = false;

  Signer signer;
  Random random(1);
  for (const char* const game :
       {"gomoku", "standard", "renju", "connect6", "mnk:7x6x4", "tictactoe"}) {
    const Rules rules = parse_rules(game);
    const Position start = random_opening(rules, std::min(5, rules.area() / 8), random);
    signer.play(NetPlayer(rules, counters, with_tactics), start, {.nodes = 5000}, 2);
    signer.play(NetPlayer(rules, counters, with_tactics), start, {.nodes = 300}, 40);
    signer.play(NetPlayer(rules, counters, without_tactics), start, {.nodes = 300}, 10);
    signer.self_play(start, RootPolicy::Gumbel);
    signer.self_play(start, RootPolicy::Dirichlet);
    for (const AlphaBetaSettings& kind : {AlphaBetaSettings{},
                                          {.algorithm = Algorithm::Mtdf},
                                          {.algorithm = Algorithm::Plain, .selective = false}}) {
      signer.play(AlphaBeta(rules, kind), start, {.nodes = 3000}, 8);
    }
    for (const Uct::Rollouts rollouts : {Uct::Rollouts::Patterns, Uct::Rollouts::Random})
      signer.play(Uct(rollouts, kSignatureBytes), start, {.nodes = 100}, 4);
    signer.solve_along(start, counters);
    signer.solve_along(start, {});
    if (rules.area() == 9) signer.play(PerfectPlayer(rules, {}), start, {}, 9);
  }
  signer.solve_along(Position(parse_rules("connect4:6x5")), {});
  return fmt::format("{:016x}", signer.hash());
}

}  // namespace tengen
