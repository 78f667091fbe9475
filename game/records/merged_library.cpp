#include "game/records/merged_library.h"

#include "game/records/texts.h"

namespace tengen {

void MergedLibrary::add(const Tree& game, std::set<std::string>& lost) {
  const NodeNumber shared = tree_.size();
  if (shared == 1) tree_.reserve(game.size());
  bool is_encoded = add_notes(kRoot, game[kRoot]);
  std::vector<NodeNumber> merged(game.size(), kNowhere);
  merged[kRoot] = kRoot;
  for (NodeNumber node = game.after(kRoot); node != kNowhere; node = game.after(node)) {
    NodeNumber place = merged[game.parent(node)];
    if (place == kNowhere) continue;
    if (sets_up(game[node])) {
      lost.emplace("variations with set-up stones");
      continue;
    }
    // A library's nodes are all moves, so the notes of other nodes join the preceding move's.
    if (const std::optional<Color> mover = game[node].mover) {
      if (mover == tree_[place].mover.value_or(Color::White))
        place = child_for(place, {opposite(*mover)}, shared);
      place = child_for(place, game[node], shared);
    }
    is_encoded = add_notes(place, game[node]) && is_encoded;
    merged[node] = place;
  }
  if (!is_encoded) lost.insert(fmt::format("characters that {} lacks", encoding_));
}

NodeNumber MergedLibrary::child_for(NodeNumber parent, const RecordNode& move, NodeNumber shared) {
  // A node has this many children only if moves repeat, since the board has fewer points.
  constexpr int kMostScanned = 256;
  NodeNumber child = tree_.first_child(parent);
  int scanned = 0;
  for (; child != kNowhere && scanned < kMostScanned;
       child = tree_.next_sibling(child), ++scanned) {
    if (child < shared && tree_[child].stone == move.stone) return child;
  }
  if (scanned == kMostScanned) {
    child = late_children_.try_emplace({parent, move.stone}, tree_.size()).first->second;
    if (child < shared) return child;
  }
  return tree_.add(parent, {move.mover, move.stone});
}

bool MergedLibrary::add_notes(NodeNumber node, const RecordNode& notes) {
  bool is_encoded = true;
  for (Property property : notes.properties) {
    const std::string& name = property.name;
    if (name != "C" && name != "LB" && name != "HO" && name != "XS") continue;
    is_encoded = encode_text(property.value, encoding_) && is_encoded;
    if (property.value.empty()) continue;
    if (name == "C") {
      add_comment(node, std::move(property.value));
    } else {
      tree_[node].properties.push_back(std::move(property));
    }
  }
  return is_encoded;
}

void MergedLibrary::add_comment(NodeNumber node, std::string text) {
  std::vector<Property>& properties = tree_[node].properties;
  if (properties.empty() || properties.front().name != "C") {
    properties.insert(properties.begin(), {"C", std::move(text)});
    return;
  }
  std::string& comment = properties.front().value;
  std::set<std::string>& known = comments_[node];
  if (known.empty()) known.insert(comment);
  if (known.insert(text).second) comment.append("\n").append(text);
}

}  // namespace tengen
