// Monte Carlo search for one stone, shared by self-play, matches and play. It never calls a net:
//
//   search.start(position, simulations);
//   while (!search.finished()) {
//     if (search.simulate(leaf) == Step::NeedsNet) search.supply(evaluation_of(leaf));
//   }
//
// Several leaves may be out at once. They must be supplied in the order they were handed out.
// Once the root is evaluated, several threads may run that loop, each with a number of its own.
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
    NeedsProver,  // see `problem`; only for a driver that has a prover
    Blocked,      // nothing can happen until the leaves that are out are supplied
  };

  Search(const Rules& rules, const SearchSettings& settings, bool has_prover = false);

  // Forgets all earlier searches.
  void reset(std::uint64_t seed);
  // The game must not be over. The root's own evaluation is the first of the simulations.
  void start(const Position& position, std::int64_t simulations, const Focus& focus = {});
  // Whether the simulations are used up, or more would change nothing.
  bool finished();
  // Whether it is the latter.
  bool is_settled();
  // While this holds, simulations are blocked. One thread alone makes room as soon as it has no
  // leaf out; several must all supply theirs and stop, for one call of make_room.
  bool needs_room(int thread) const;
  void make_room();
  Step simulate(Leaf& leaf, int thread = 0);
  void supply(const Evaluation& evaluation, int thread = 0);
  // The position in which to look for a win for the side to move, and the nodes that it is worth.
  // The answer, which may be no proof, must come before that thread's next simulation.
  std::pair<const Position&, std::int64_t> problem(int thread) const;
  void supply_win(Proof proof, Point move, int thread);

  const SearchSettings& settings() const { return settings_; }
  const Focus& focus() const { return focus_; }
  std::int64_t simulations() const { return simulations_; }
  // These are for reading the result, once the root is evaluated and no leaf is out.
  const Node& root() const { return graph_[root_]; }
  std::span<const Edge> root_edges() const { return graph_.edges(root()); }
  // The shortest proven win, the longest defence, or else what the root policy prefers.
  const Edge& best_edge();
  // The best first, then the focus's other lines, and the rest by visits: at least `count` and the
  // lines, if there are so many.
  std::vector<const Edge*> ranked_edges(std::size_t count);
  // The move of one of the root's edges, and what the search expects after it.
  std::vector<Point> best_line(const Edge& first) const;

 private:
  struct Descent {
    NodeId node;
    int edge;
    // Whether the next stone is by the same side.
    bool same_side;
  };
  using Path = InlineVector<Descent, kMaxPoints>;
  struct Request {
    Path path;
    NodeId node = kNoNode;
    PointSet moves;
    // Those of them that make or stop a threat, if the node is being widened.
    PointSet threats;
  };

  // What each thread has to itself.
  struct alignas(64) Walker {
    Trail trail;
    FourSolver fours{};
    // Those from `supplied` up to `requested` are out. The rest are spare storage.
    std::vector<Request> requests{};
    int requested = 0;
    int supplied = 0;
    // For the prover, at the end of the next request's path.
    std::int64_t proof_nodes = 0;
  };
  using Lock = std::unique_lock<SpinLock>;

  Lock lock(Node& node) const { return settings_.threads > 1 ? Lock(node.lock) : Lock(); }
  bool is_focused(int depth) const { return depth < focused_stones_; }
  std::uint64_t salt_at(int depth) const { return is_focused(depth) ? focus_salt_ : 0; }
  Step descend(Walker& walker, Path& path, Leaf& leaf);
  int select(NodeId id);
  PointSet moves_in(const Position& position, int depth) const;
  PointSet settle_new_node(Walker& walker, int depth, Node& node);
  Step request_edges(Walker& walker, int depth, NodeId id, Leaf& leaf);
  static Step request(Walker& walker, NodeId id, const PointSet& moves, const PointSet& threats,
                      Leaf& leaf);
  std::int64_t claim_proof_nodes(Node& node, int depth) const;
  void withdraw(const Path& path);
  void back_up(const Path& path, NodeId end, float value, Proof proof);

  // In root.cpp.
  void prepare_root();
  void inherit_statistics(const Node& earlier_root);
  void seek_root_win();
  bool merges_mirror_images() const;
  void show_image(Point move);
  int select_at_root();
  std::int64_t open_lines() const;
  int select_for_line() const;
  int edge_to_check_for_shorter_win() const;

  SearchSettings settings_;
  bool has_prover_;
  Graph graph_;
  GumbelRoot gumbel_;
  Random random_{0};
  std::vector<Walker> walkers_;
  NodeId root_ = kNoNode;
  // What earlier searches knew of the root's position.
  const Node* earlier_root_ = nullptr;
  Position root_position_;
  Focus focus_;
  // The nodes of so many first stones lack some moves, so their hashes differ by the salt from
  // those of their positions. Or their proofs would be taken for the positions' own.
  int focused_stones_ = 0;
  std::uint64_t focus_salt_ = 0;
  // Of the lot that a temperature draws.
  std::uint64_t lot_seed_ = 0;
  // Visits are 32 bits wide, so all are halved when the simulations reach this.
  std::int64_t halving_due_;
  std::int64_t simulation_limit_ = 0;
  alignas(64) std::atomic<std::int64_t> simulations_ = 0;
};

}  // namespace tengen
