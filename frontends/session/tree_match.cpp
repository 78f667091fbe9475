#include "frontends/session/tree_match.h"

#include <algorithm>

namespace tengen {
namespace {

bool has_property(const RecordNode& node, const Property& property) {
  if (property.name == "RU" || property.name == "RE") return true;
  if (property.name == "C") return node.value("C").find(property.value) != std::string_view::npos;
  return std::ranges::find(node.properties, property) != node.properties.end();
}

}  // namespace

TreeMatch find_in(const Record& study, const Record& record) {
  if (study.rules().width != record.rules().width ||
      study.rules().height != record.rules().height || !is_same_step(study.root(), record.root())) {
    return {};
  }
  const Tree& tree = record.tree;
  std::vector<NodeNumber> twins(tree.size(), kNowhere);
  std::vector<bool> is_taken(study.tree.size());
  const auto twin_of = [&](NodeNumber node) {
    if (node == kRoot) return kRoot;
    const NodeNumber parent = twins[tree.parent(node)];
    NodeNumber twin = parent == kNowhere ? kNowhere : study.tree.first_child(parent);
    while (twin != kNowhere && (is_taken[twin] || !is_same_step(study.tree[twin], tree[node])))
      twin = study.tree.next_sibling(twin);
    return twin;
  };
  TreeMatch match{.main_line = {}, .is_whole = true};
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.after(node)) {
    const NodeNumber twin = twins[node] = twin_of(node);
    if (twin != kNowhere) is_taken[twin] = true;
    const auto is_kept = [&](const Property& each) { return has_property(study.tree[twin], each); };
    match.is_whole =
        match.is_whole && twin != kNowhere && std::ranges::all_of(tree[node].properties, is_kept);
  }
  for (const NodeNumber node : record.main_line()) {
    if (twins[node] != kNowhere) match.main_line.push_back(twins[node]);
  }
  return match;
}

}  // namespace tengen
