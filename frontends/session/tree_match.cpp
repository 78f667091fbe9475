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
  std::vector<NodeNumber> matches(tree.size(), kNowhere);
  std::vector<bool> is_taken(study.tree.size());
  const auto match_of = [&](NodeNumber node) {
    if (node == kRoot) return kRoot;
    const NodeNumber parent = matches[tree.parent(node)];
    NodeNumber found = parent == kNowhere ? kNowhere : study.tree.first_child(parent);
    while (found != kNowhere && (is_taken[found] || !is_same_step(study.tree[found], tree[node])))
      found = study.tree.next_sibling(found);
    return found;
  };
  TreeMatch match{.main_line = {}, .is_whole = true};
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.after(node)) {
    const NodeNumber found = matches[node] = match_of(node);
    if (found != kNowhere) is_taken[found] = true;
    const auto is_kept = [&](const Property& each) {
      return has_property(study.tree[found], each);
    };
    match.is_whole =
        match.is_whole && found != kNowhere && std::ranges::all_of(tree[node].properties, is_kept);
  }
  for (const NodeNumber node : record.main_line()) {
    if (matches[node] != kNowhere) match.main_line.push_back(matches[node]);
  }
  return match;
}

}  // namespace tengen
