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
#include "search/mcts/gumbel.h"
#include "search/mcts/puct.h"
#include "search/tactics/settle.h"

namespace tengen {

enum class RootPolicy : std::uint8_t {
  Strongest,  // PUCT without noise; when winning, it looks on for a shorter win
  Dirichlet,  // PUCT with noise
  Gumbel,
};

// Room in the graph for the searches of a few dozen moves.
inline constexpr std::size_t kGraphBytesPerSimulation = 12'000;

struct SearchSettings {
  RootPolicy root = RootPolicy::Strongest;
  // Exact tactics: wins at once, forced blocks, and wins by continuous fours.
  bool tactics = true;
  PuctSettings puct{};
  // Visits lag behind values, so a move's visits count for e times as much with each 0.1 of value.
  float value_weight = 10;
  int root_win_nodes = 2000;
  int leaf_win_nodes = kSettlingNodes;
  // The second stone's search starts from the first one's graph.
  double first_stone_share = 0.75;
  float noise_share = 0.25F;
  float noise_concentration = 10;
  int gumbel_candidates = 16;
  std::size_t max_bytes = std::size_t{256} << 20;
  // More than one only with RootPolicy::Strongest.
  int threads = 1;
};

class Search {
 public:
  enum class Step : std::uint8_t {
    Done,      // the simulation needed no net
    NeedsNet,  // the leaf has been filled in
    Blocked,   // nothing can happen until the leaves that are out are supplied
  };

  Search(const Rules& rules, const SearchSettings& settings);

  // Forgets all earlier searches.
  void reset(std::uint64_t seed);
  // The game must not be over. The root's own evaluation is the first of the simulations.
  void start(const Position& position, std::int64_t simulations);
  // Whether the simulations or the memory are used up, or more would change nothing.
  bool finished(int thread = 0);
  Step simulate(Leaf& leaf, int thread = 0);
  void supply(const Evaluation& evaluation, int thread = 0);

  const SearchSettings& settings() const { return settings_; }
  std::int64_t simulations() const { return simulations_; }
  // These are for reading the result, once the root is evaluated and no leaf is out.
  const Graph& graph() const { return graph_; }
  const Node& root() const { return graph_[root_]; }
  std::span<const Edge> root_edges() const { return graph_.edges(root()); }
  // The shortest proven win, the longest defence, or else what the root policy prefers.
  const Edge& best_edge();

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
  };

  // What each thread has to itself.
  struct alignas(64) Walker {
    // The root's position, except during a descent.
    Position position;
    FourSolver fours{};
    // Those from `supplied` up to `requested` are out. The rest are spare storage.
    std::vector<Request> requests{};
    int requested = 0;
    int supplied = 0;
  };
  using Lock = std::unique_lock<SpinLock>;

  Lock lock(Node& node) const { return settings_.threads > 1 ? Lock(node.lock) : Lock(); }
  const Position& root_position() const { return walkers_.front().position; }
  Step descend(Walker& walker, Path& path, Leaf& leaf);
  int select(NodeId id);
  int edge_to_check_for_shorter_win() const;
  PointSet moves_in(const Position& position) const;
  PointSet settle_new_node(Walker& walker, Node& node);
  static Step request(Walker& walker, NodeId id, const PointSet& moves, Leaf& leaf);
  void back_up(const Path& path, NodeId end, float value, Proof proof);
  void prepare_root();
  void inherit_statistics();
  void seek_root_win();

  SearchSettings settings_;
  Graph graph_;
  GumbelRoot gumbel_;
  Random random_{0};
  std::vector<Walker> walkers_;
  NodeId root_ = kNoNode;
  // What earlier searches knew of the root's position.
  NodeId earlier_root_ = kNoNode;
  int root_stones_left_ = 0;
  std::int64_t simulation_limit_ = 0;
  alignas(64) std::atomic<std::int64_t> simulations_ = 0;
};

}  // namespace tengen
