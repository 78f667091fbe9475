#include "game/records/tree.h"

#include <algorithm>

#include "support/error.h"

namespace tengen {
namespace {

std::size_t last_line_with(std::string_view tag, std::string_view comment) {
  return fmt::format("\n{}", comment).rfind(fmt::format("\n{}", tag));
}

}  // namespace

bool RecordNode::has(std::string_view name) const {
  return std::ranges::find(properties, name, &Property::name) != properties.end();
}

std::string_view RecordNode::value(std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? std::string_view() : found->value;
}

void RecordNode::add(std::string_view name, std::string value) {
  const auto last =
      std::ranges::find(properties.rbegin(), properties.rend(), name, &Property::name);
  properties.insert(last == properties.rend() ? properties.end() : last.base(),
                    {std::string(name), std::move(value)});
}

void RecordNode::add_comment(std::string_view text) {
  const std::string before(value("C"));
  if (before.find(text) == std::string::npos)
    set("C", before + (before.empty() ? "" : "\n") + std::string(text));
}

std::string RecordNode::comment_line(std::string_view tag) const {
  const std::string_view comment = value("C");
  const std::size_t start = last_line_with(tag, comment);
  if (start == std::string::npos) return "";
  return std::string(comment.substr(0, comment.find('\n', start)).substr(start + tag.size()));
}

void RecordNode::erase_comment_line(std::string_view tag) {
  std::string comment = std::string(value("C")) + '\n';
  const std::size_t start = last_line_with(tag, comment);
  if (start == std::string::npos) return;
  comment.erase(start, comment.find('\n', start) + 1 - start);
  set("C", comment.substr(0, comment.rfind('\n')));
}

void RecordNode::set(std::string_view name, std::string value) {
  const auto place = std::ranges::find(properties, name, &Property::name) - properties.begin();
  std::erase_if(properties, [&](const Property& property) { return property.name == name; });
  if (!value.empty())
    properties.insert(properties.begin() + place, {std::string(name), std::move(value)});
}

std::vector<NodeNumber> Tree::children(NodeNumber node) const {
  std::vector<NodeNumber> all;
  for (NodeNumber child = first_child(node); child != kNowhere; child = next_sibling(child))
    all.push_back(child);
  return all;
}

std::vector<NodeNumber> Tree::path_to(NodeNumber node) const {
  std::vector<NodeNumber> path;
  for (; node != kNowhere; node = parent(node)) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

NodeNumber Tree::end_of_line(NodeNumber node) const {
  while (first_child(node) != kNowhere) node = first_child(node);
  return node;
}

NodeNumber Tree::after(NodeNumber node) const {
  if (first_child(node) != kNowhere) return first_child(node);
  while (node != kRoot && next_sibling(node) == kNowhere) node = parent(node);
  return next_sibling(node);
}

NodeNumber Tree::add(NodeNumber parent, RecordNode node) {
  const NodeNumber added = size();
  entries_.push_back({std::move(node), parent});
  Entry& above = entries_[parent];
  (above.last_child == kNowhere ? above.first_child : entries_[above.last_child].next_sibling) =
      added;
  above.last_child = added;
  return added;
}

void Tree::set_children(NodeNumber node, const std::vector<NodeNumber>& children) {
  NodeNumber* link = &entries_[node].first_child;
  for (const NodeNumber child : children) {
    *link = child;
    link = &entries_[child].next_sibling;
  }
  *link = kNowhere;
  entries_[node].last_child = children.empty() ? kNowhere : children.back();
}

void Tree::promote(NodeNumber node) {
  for (; node != kRoot; node = parent(node)) {
    std::vector<NodeNumber> siblings = children(parent(node));
    const auto place = std::ranges::find(siblings, node);
    std::rotate(siblings.begin(), place, place + 1);
    set_children(parent(node), siblings);
  }
}

void Tree::remove(NodeNumber node) {
  std::vector<NodeNumber> siblings = children(parent(node));
  std::erase(siblings, node);
  set_children(parent(node), siblings);
}

std::vector<NodeNumber> Tree::renumber() {
  std::vector<NodeNumber> numbers(entries_.size(), kNowhere);
  Tree ordered;
  ordered.entries_.reserve(entries_.size());
  ordered[kRoot] = std::move((*this)[kRoot]);
  numbers[kRoot] = kRoot;
  for (NodeNumber node = after(kRoot); node != kNowhere; node = after(node))
    numbers[node] = ordered.add(numbers[parent(node)], std::move((*this)[node]));
  *this = std::move(ordered);
  return numbers;
}

void check_parts(std::int64_t parts) {
  if (parts > Tree::kMostParts)
    throw InputError("it has more than the limit of {} nodes and values", Tree::kMostParts);
}

}  // namespace tengen
