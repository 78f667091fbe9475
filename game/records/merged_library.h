// Merges games into the one tree of a RenLib library, which has only alternating moves, comments,
// labels and highlights.
#pragma once

#include <map>
#include <set>

#include "game/records/record.h"

namespace tengen {

class MergedLibrary {
 public:
  // `encoding` is that of the tree's text. If it is empty, the text is UTF-8.
  explicit MergedLibrary(std::string encoding) : encoding_(std::move(encoding)) {}

  // Moves that earlier games have are shared; within one game, equal moves stay apart. `lost` gets
  // a name for each kind of thing that is left out.
  void add(const Tree& game, std::set<std::string>& lost);
  const Tree& tree() const { return tree_; }

 private:
  // Returns a child with this move that is numbered below `shared`, or else adds one.
  NodeNumber child_for(NodeNumber parent, const RecordNode& move, NodeNumber shared);
  // Returns false if the encoding lacks some of their characters.
  bool add_notes(NodeNumber node, const RecordNode& notes);
  void add_comment(NodeNumber node, std::string text);

  std::string encoding_;
  // A node's comment is its first property.
  Tree tree_;
  // The first child with each move, among those that come after very many siblings.
  std::map<std::pair<NodeNumber, Point>, NodeNumber> late_children_;
  // The comments of each node that has more than one.
  std::map<NodeNumber, std::set<std::string>> comments_;
};

}  // namespace tengen
