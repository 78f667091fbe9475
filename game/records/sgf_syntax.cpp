#include "game/records/sgf_syntax.h"

#include <algorithm>
#include <bit>
#include <cctype>

#include "game/records/texts.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::int64_t kMostProperties = 100'000;
constexpr std::size_t kLongestName = 15;

constexpr std::string_view kSpace = " \t\r\n";

bool is_letter(unsigned char letter) { return std::isalpha(letter) != 0; }

// Returns whether `text` could follow a value: nothing, a bracket, a node, or another property.
bool can_follow_value(std::string_view text) {
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(kSpace), text.size()));
  if (rest.empty() || std::string_view(";()[").find(rest.front()) != std::string_view::npos)
    return true;
  const auto after_name = std::ranges::find_if_not(rest, is_letter);
  return after_name != rest.end() && *after_name == '[';
}

// In GBK, Big5 and Shift JIS a character's second byte can be a bracket or a backslash, and files
// often name the wrong encoding. Such a byte may follow any other outside ASCII, unless that one
// ends a UTF-8 character.
bool may_end_in_half_a_character(std::string_view text) {
  for (int length = 1; length <= 4 && length <= std::ssize(text); ++length) {
    const int ones = std::countl_one(static_cast<unsigned char>(text[text.size() - length]));
    if (ones != 1) return length == 1 ? ones > 0 : ones != length;
  }
  return !text.empty();
}

// `text` starts after the opening bracket. Where a byte may be half a character, what comes after
// a bracket decides whether it closes the value.
std::string take_value(std::string_view& text) {
  const std::string_view whole = text;
  std::string value;
  for (; !text.empty(); text.remove_prefix(1)) {
    const bool special = text.front() == ']' || text.front() == '\\';
    const bool doubtful =
        special && may_end_in_half_a_character(whole.substr(0, whole.size() - text.size()));
    if (text.front() == ']' && (!doubtful || can_follow_value(text.substr(1)))) {
      text.remove_prefix(1);
      return value;
    }
    const bool is_half =
        doubtful && (text.starts_with("\\]") ? can_follow_value(text.substr(2))
                                             : text.substr(0, 2).find_first_of("\\:\r\n", 1) != 1);
    const bool escapes = text.front() == '\\' && text.size() > 1 && !is_half;
    if (escapes) text.remove_prefix(1);
    if (!escapes || (text.front() != '\n' && text.front() != '\r')) {
      value += text.front();
    } else if (text.starts_with("\r\n") || text.starts_with("\n\r")) {
      text.remove_prefix(1);
    }
  }
  throw InputError("a '[' is never closed; the file may be cut short");
}

// Old files spell AB as AddBlack, and typed ones as ab.
std::string take_name(std::string_view& text) {
  const auto is_lower = [](unsigned char letter) { return std::islower(letter) != 0; };
  std::string name(text.begin(), std::ranges::find_if_not(text, is_letter));
  text.remove_prefix(name.size());
  if (!std::ranges::all_of(name, is_lower)) std::erase_if(name, is_lower);
  return upper_case(name.substr(0, kLongestName));
}

// Stores a move compactly if it is the node's first value and a plain point. Returns whether it
// did.
bool fold_move(RecordNode& node, std::string_view name, std::string_view value) {
  const auto is_line = [](char letter) { return letter >= 'a' && letter < 'a' + kMaxSide; };
  if (node.mover || !node.properties.empty() || value.size() != 2 ||
      !std::ranges::all_of(value, is_line))
    return false;
  node.mover = name == "B" ? Color::Black : Color::White;
  node.stone = {value[0] - 'a', value[1] - 'a'};
  return true;
}

}  // namespace

void unfold_move(RecordNode& node) {
  if (!node.mover) return;
  const auto letter = [](int line) { return static_cast<char>('a' + line); };
  node.properties.insert(
      node.properties.begin(),
      {color_letter(*node.mover), {letter(node.stone.x()), letter(node.stone.y())}});
  node.mover.reset();
}

bool starts_with_game(std::string_view text) {
  const std::size_t next = text.find_first_not_of(kSpace, 1);
  return text.starts_with('(') && next != std::string_view::npos && text[next] == ';';
}

bool skip_to_game(std::string_view& text) {
  for (std::size_t open = 0; (open = text.find('(')) != std::string_view::npos;) {
    text.remove_prefix(open);
    if (starts_with_game(text)) return true;
    text.remove_prefix(1);
  }
  return false;
}

Tree take_game_tree(std::string_view& text) {
  Tree tree;
  NodeNumber node = kNowhere;
  // The nodes that the open branches start from.
  std::vector<NodeNumber> forks;
  std::string name;
  std::int64_t values = 0;
  // The main line takes the first branch everywhere, so it ends at the first closing parenthesis.
  bool on_main_line = true;
  while (!text.empty()) {
    const char next = text.front();
    if (is_letter(next)) {
      name = take_name(text);
      continue;
    }
    text.remove_prefix(1);
    if (next == '(') {
      if (forks.size() == kDeepestBranch)
        throw InputError("its branches are nested deeper than the limit of {}", kDeepestBranch);
      forks.push_back(node);
    } else if (next == ')') {
      on_main_line = false;
      node = forks.back();
      forks.pop_back();
      if (forks.empty()) return tree;
    } else if (next == ';') {
      node = node == kNowhere ? kRoot : tree.add(node, {});
    } else if (next == '[') {
      std::string value = take_value(text);
      const bool is_move = name == "B" || name == "W";
      if (!is_move) std::erase(value, '\0');
      if (is_move && !on_main_line && fold_move(tree[node], name, value)) continue;
      if (!name.empty()) tree[node].properties.push_back({name, std::move(value)});
      if (++values > kMostProperties && on_main_line)
        throw InputError("its main line has more than the limit of {} values", kMostProperties);
    } else if (next == '\0') {
      throw InputError("it has NUL bytes between its values; the file may be damaged");
    }
    check_parts(tree.size() + values);
  }
  throw InputError("a '(' is never closed; the file may be cut short");
}

void append_properties(std::string& text, std::span<const Property> properties) {
  std::string_view name;
  for (const Property& property : properties) {
    if (property.name != name) text += name = property.name;
    text += '[';
    for (const char byte : as_utf8(property.value)) {
      if (byte == ']' || byte == '\\') text += '\\';
      // Most programs take a NUL for the end of the file, or for a sign of a binary one.
      if (byte != '\0') text += byte;
    }
    text += ']';
  }
}

}  // namespace tengen
