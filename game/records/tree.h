// A game tree: moves with their variations and SGF properties. It knows no rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/point.h"

namespace tengen {

// The names and values are SGF's, whatever the file's format; docs/records.md lists Tengen's own.
// A property with several values appears once for each.
struct Property {
  std::string name;
  std::string value;

  bool operator==(const Property&) const = default;
};

struct RecordNode {
  // A node without a move has no mover. `stone` is any move of the game. In a game of rows, which
  // has no such move as a pass, a node without a stone gives up the turn.
  std::optional<Color> mover{};
  Point stone{};
  std::vector<Property> properties{};

  bool is_pass() const { return mover && !stone; }
  bool has(std::string_view name) const;
  // Returns the property's first value, or an empty text.
  std::string_view value(std::string_view name) const;
  // Adds the text as a new line of the comment, unless the comment already contains it.
  void add_comment(std::string_view text);
  // Returns what follows `tag` in the comment's last line that begins with it, or an empty text.
  std::string comment_line(std::string_view tag) const;
  void erase_comment_line(std::string_view tag);
  // Adds a value after the property's other values.
  void add(std::string_view name, std::string value);
  // Replaces the property's values. An empty value removes the property.
  void set(std::string_view name, std::string value);

  bool operator==(const RecordNode&) const = default;
};

using NodeNumber = int;
inline constexpr NodeNumber kRoot = 0;
inline constexpr NodeNumber kNowhere = -1;

// The root has no move. A node's first child continues its line, and the root's is the main line.
class Tree {
 public:
  // This limits one game's nodes and property values together. A move is not counted as a value.
  // The largest known library has 11 million nodes.
  static constexpr int kMostParts = 30'000'000;

  int size() const { return static_cast<int>(entries_.size()); }
  RecordNode& operator[](NodeNumber node) { return entries_[node].node; }
  const RecordNode& operator[](NodeNumber node) const { return entries_[node].node; }

  NodeNumber parent(NodeNumber node) const { return entries_[node].parent; }
  NodeNumber first_child(NodeNumber node) const { return entries_[node].first_child; }
  NodeNumber next_sibling(NodeNumber node) const { return entries_[node].next_sibling; }
  std::vector<NodeNumber> children(NodeNumber node) const;
  // Returns the nodes from the root to `node`, both included.
  std::vector<NodeNumber> path_to(NodeNumber node) const;
  NodeNumber end_of_line(NodeNumber node) const;
  // Returns the next node in preorder.
  NodeNumber after(NodeNumber node) const;

  void reserve(int nodes) { entries_.reserve(nodes); }
  // Adds the node as the parent's last child.
  NodeNumber add(NodeNumber parent, RecordNode node);
  // Makes the node's line the main one.
  void promote(NodeNumber node);
  // Unlinks the node and its subtree. The nodes stay in memory until `renumber`.
  void remove(NodeNumber node);
  // Numbers the nodes in preorder, as reading a file does. Returns each old number's new one.
  std::vector<NodeNumber> renumber();

 private:
  struct Entry {
    RecordNode node{};
    NodeNumber parent = kNowhere;
    NodeNumber first_child = kNowhere;
    NodeNumber last_child = kNowhere;
    NodeNumber next_sibling = kNowhere;
  };

  void set_children(NodeNumber node, const std::vector<NodeNumber>& children);

  std::vector<Entry> entries_{Entry()};
};

// Throws an InputError if `parts` exceeds Tree::kMostParts.
void check_parts(std::int64_t parts);

}  // namespace tengen
