// Search's prefetching. It only guesses what the next simulation will read, and changes no result.
#include "search/mcts/prefetch.h"

#include "search/mcts/search.h"

namespace tengen {
namespace {

void prefetch_edges(const Graph& graph, const Node& node) {
  prefetch_bytes(graph.edges(node).data(), (node.tried + 1) * sizeof(Edge));
}

}  // namespace

void Search::prefetch(int stage) const {
  if (stage == 0) return prefetch_bytes(this, sizeof(Search) - sizeof(Position));
  const ThreadState& state = threads_.front();
  if (stage == 1) {
    prefetch_bytes(&state.vcf, sizeof(ThreadState) - sizeof(PositionStack));
    return gumbel_.prefetch();
  }
  if (state.requested == 0) return;
  const Request& request = state.requests[state.supplied];
  if (stage == 2) {
    constexpr std::size_t kUsualDepth = 8;
    prefetch_bytes(&request, sizeof(Request) - sizeof(Path) + kUsualDepth * sizeof(PathStep));
    __builtin_prefetch(&root());
  } else if (stage == 3) {
    __builtin_prefetch(&graph_[request.node]);
    for (const PathStep& step : request.path) __builtin_prefetch(&graph_[step.node]);
    prefetch_edges(graph_, root());
  } else {
    for (int depth = 1; depth < request.path.size(); ++depth)
      prefetch_edges(graph_, graph_[request.path[depth].node]);
    graph_.prefetch_free_room();
    prefetch_bytes(&state.positions, sizeof(Position));
    // Following the next descent any deeper costs as much as it saves.
    if (settings_.root != RootPolicy::Gumbel || request.node == root_) return;
    const NodeId child = root_edges()[gumbel_.likely_next()].child;
    if (child != kNoNode) __builtin_prefetch(&graph_[child]);
  }
}

}  // namespace tengen
