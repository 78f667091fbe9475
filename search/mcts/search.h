// Monte Carlo tree search (MCTS) for one stone, in self-play and in play. It never calls a net:
//
//   search.start(position, simulations);
//   while (!search.finished()) {
//     if (search.simulate(leaf) == Step::NeedsNet) search.supply(evaluation_of(leaf));
//   }
//
// Several leaves may be in flight, under virtual loss, and must be supplied in the same order. Once
// the root is evaluated, several threads may run this loop, each with its own number.
#pragma once

#include <mutex>

#include "search/evaluator.h"
#include "search/focus.h"
#include "search/mcts/graph.h"
#include "search/mcts/gumbel.h"
#include "search/mcts/position_stack.h"
#include "search/mcts/settings.h"

namespace tengen {

class Search {
 public:
  enum class Step : std::uint8_t {
    Done,         // the simulation needed no net
    NeedsNet,     // the leaf has been filled in
    NeedsProver,  // see `prover_task`; only for a driver that has a prover
    Blocked,      // nothing can happen until the leaves in flight are supplied
  };

  Search(const Rules& rules, const SearchSettings& settings, bool has_prover = false);

  // Forgets all earlier searches.
  void reset(std::uint64_t seed);
  // The game must not be over. The root's own evaluation is the first of the simulations.
  void start(const Position& position, std::int64_t simulations, const Focus& focus = {});
  // Whether the simulations are used up, or more would change nothing.
  bool finished();
  // Whether more simulations would change nothing, because the result is proven or the move forced.
  bool is_settled();
  // While this holds, simulations are blocked. A single thread recycles nodes by itself once it has
  // no leaf in flight. Several threads must all supply their leaves and stop for `make_room`.
  bool needs_room(int thread) const;
  void make_room();
  Step simulate(Leaf& leaf, int thread = 0);
  void supply(const Evaluation& evaluation, int thread = 0);
  // After Step::NeedsProver, the position in which to prove a win for the side to move, and how
  // hard to try. `supply_win` must answer, even without a proof, before the thread simulates again.
  std::pair<const Position&, ProofAttempt> prover_task(int thread) const;
  void supply_win(Proof proof, Point move, int thread);

  // A driver that interleaves many searches calls this with each stage in turn before `supply`, and
  // does other work in between. Each stage follows the pointers that the one before has fetched.
  static constexpr int kPrefetchStages = 5;
  void prefetch(int stage) const;

  const SearchSettings& settings() const { return settings_; }
  const Focus& focus() const { return focus_; }
  std::int64_t simulations() const { return simulations_; }
  // The remaining methods read the result, once the root is evaluated and no leaf is in flight.
  const Node& root() const { return graph_[root_]; }
  std::span<const Edge> root_edges() const { return graph_.edges(root()); }
  // The shortest proven win, the longest defence, or else what the root policy prefers.
  const Edge& best_edge();
  // The best edge, the other MultiPV lines, and the rest by visits, up to `count` or all the lines.
  std::vector<const Edge*> ranked_edges(std::size_t count);
  // The principal variation that begins with one of the root's edges.
  std::vector<Point> best_line(const Edge& first) const;

 private:
  struct PathStep {
    NodeId node;
    int edge;
    // Whether the next stone is by the same side.
    bool same_side;
  };
  using Path = InlineVector<PathStep, kMostMoves>;
  struct Request {
    NodeId node = kNoNode;
    PointSet moves;
    // If the node is being widened, the moves that make or stop a threat.
    PointSet threats;
    Path path;
  };

  struct alignas(64) ThreadState {
    PositionStack positions;
    VcfSolver vcf{};
    // The requests from `supplied` up to `requested` are in flight. The rest are spare storage.
    std::vector<Request> requests{};
    int requested = 0;
    int supplied = 0;
    // The prover's task for the node at the end of the next request's path.
    ProofAttempt attempt{};
  };
  using Lock = std::unique_lock<SpinLock>;

  Lock lock(Node& node) const { return settings_.threads > 1 ? Lock(node.lock) : Lock(); }
  bool is_focused(int depth) const { return depth < focused_stones_; }
  std::uint64_t salt_at(int depth) const { return is_focused(depth) ? focus_salt_ : 0; }
  Step descend(ThreadState& state, Path& path, Leaf& leaf);
  int select(NodeId id);
  PointSet moves_in(const Position& position, int depth) const;
  PointSet settle_new_node(ThreadState& state, int depth, Node& node);
  Step request_edges(ThreadState& state, int depth, NodeId id, Leaf& leaf);
  static Step request(ThreadState& state, NodeId id, const PointSet& moves, const PointSet& threats,
                      Leaf& leaf);
  void undo_virtual_losses(const Path& path);
  void back_up(const Path& path, NodeId end, float value, Proof proof);

  // These are defined in proving.cpp.
  float proof_effort(const Node& node, int depth, std::uint32_t root_visits) const;
  ProofAttempt claim_proof_attempt(Node& node, int depth, std::uint32_t root_visits) const;

  // These are defined in root.cpp.
  void prepare_root();
  void inherit_statistics(const Node& earlier_root);
  void find_root_vcf();
  bool merges_mirror_images() const;
  void use_mirror_image(Point move);
  int select_at_root();
  std::int64_t open_multipv_lines() const;
  int select_multipv() const;
  int edge_to_check_for_shorter_win() const;

  SearchSettings settings_;
  bool has_prover_;
  Graph graph_;
  GumbelRoot gumbel_;
  Random random_{0};
  std::vector<ThreadState> threads_;
  NodeId root_ = kNoNode;
  // The node that earlier searches made for the root's position, for tree reuse.
  const Node* earlier_root_ = nullptr;
  Focus focus_;
  // A focus removes moves from the nodes down to this depth. Their hashes are salted, so that their
  // proofs are not taken for those of the unrestricted positions.
  int focused_stones_ = 0;
  std::uint64_t focus_salt_ = 0;
  // Seeds the sampling of the final move when the temperature is above 0.
  std::uint64_t sample_seed_ = 0;
  // Visits are 32 bits wide, so all are halved when the simulations reach this.
  std::int64_t halving_due_;
  std::int64_t simulation_limit_ = 0;
  alignas(64) std::atomic<std::int64_t> simulations_ = 0;
  // It comes last because it is large and seldom read, so `prefetch` leaves it out.
  Position root_position_;
};

}  // namespace tengen
