#include "search/mcts/graph.h"

#include <map>

#include "search/mcts/puct.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// So that a node's edges show whether they are still its own.
std::vector<Edge> edges_for(std::uint64_t hash, std::size_t count) {
  return {count, {.move = {}, .prior = static_cast<float>(hash % 1000)}};
}

TEST(Graph, RecyclingKeepsTheMuchVisitedAndNeverMixesNodesUp) {
  Graph graph(0, 1);
  Random random(1);
  const NodeId root = graph.replace(random());
  std::map<std::uint64_t, std::size_t> edge_counts;
  std::vector<std::uint64_t> valued;
  for (int added = 0; added < 60'000; ++added) {
    if (graph.needs_recycling(1)) graph.recycle(root);
    // With so few tags, many collide in the index.
    const std::uint64_t hash = random() & 0xFFF00000FFFFFFFF;
    const auto [id, is_new] = graph.find_or_add(hash, kNoNode);
    ASSERT_TRUE(is_new);
    for (int expansion = random.below(2); expansion < 2; ++expansion)
      graph.add_edges(graph[id], edges_for(hash, random.below(added % 50 == 0 ? 200 : 9)));
    edge_counts[hash] = graph[id].edge_count;
    if (added % 300 != 7) continue;
    graph[id].visits = 100'000;
    valued.push_back(hash);
  }
  int kept = 0;
  for (const auto& [hash, count] : edge_counts) {
    const Node* const node = graph.find(hash);
    if (node == nullptr) continue;
    ++kept;
    ASSERT_EQ(node->edge_count, count);
    for (const Edge& edge : graph.edges(*node))
      ASSERT_EQ(edge.prior, static_cast<float>(hash % 1000));
  }
  EXPECT_GT(kept, 1500);
  EXPECT_LT(kept, 4096);
  for (const std::uint64_t hash : valued) EXPECT_NE(graph.find(hash), nullptr);
  EXPECT_EQ(graph.find(graph[root].hash), &graph[root]);
}

TEST(Graph, HalvingKeepsEveryVisitedEdgeVisited) {
  Graph graph(0, 1);
  Node& node = graph[graph.replace(1)];
  graph.add_edges(
      node, std::array{Edge{.move = {}, .visits = 4'000'000'000}, Edge{.move = {}, .visits = 1}});
  node.tried = 2;
  graph.halve_visits();
  EXPECT_EQ(graph.edges(node)[1].visits, 1U);
  EXPECT_EQ(node.visits, 2'000'000'001U);
}

TEST(Node, SkippingScansGivesTheValueAndNearlyTheVisitsOfPlainPuct) {
  constexpr int kVisits = 20'000;
  std::array<std::vector<Edge>, 2> edges;
  std::array<Node, 2> nodes;
  for (const int quick : {0, 1}) {
    for (int index = 0; index < 30; ++index)
      edges[quick].push_back({.move = {}, .prior = 0.3F / static_cast<float>(1 + index * index)});
    Node& node = nodes[quick];
    node.edge_count = 30;
    node.visits = node.own_visits = 1;
    for (int visit = 0; visit < kVisits; ++visit) {
      const int index =
          quick == 1 ? select_puct_cached(node, edges[1], {}) : select_puct(node, edges[0], {});
      node.tried = std::max<int>(node.tried, index + 1);
      const float value = 0.1F * static_cast<float>(index % 4) +
                          1 / static_cast<float>(2 + edges[quick][index].visits);
      add_visit(node, edges[quick], index, value, Proof());
    }
  }
  for (int index = 0; index < 30; ++index)
    EXPECT_NEAR(edges[1][index].visits, edges[0][index].visits, 16) << index;
  const float quick_value = nodes[1].value;
  recompute_statistics(nodes[1], edges[1]);
  EXPECT_NEAR(quick_value, nodes[1].value, 1e-5);
  EXPECT_EQ(nodes[1].visits, kVisits + 1U);
}

}  // namespace
}  // namespace tengen
