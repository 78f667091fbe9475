#include "game/records/sgf_syntax.h"

#include <algorithm>
#include <bit>
#include <cctype>

#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostProperties = 100'000;
constexpr int kDeepestBranch = 10'000;

constexpr std::string_view kSpace = " \t\r\n";

bool is_letter(unsigned char letter) { return std::isalpha(letter) != 0; }

// Whether `text` could come after a value: nothing, a bracket, a node, or a name and its value.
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
    const bool before_end = doubtful && text.starts_with("\\]") && can_follow_value(text.substr(2));
    const bool escapes = text.front() == '\\' && text.size() > 1 && !before_end;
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
  return upper_case(name.substr(0, 8));
}

}  // namespace

bool skip_to_game(std::string_view& text) {
  for (std::size_t open = 0; (open = text.find('(')) != std::string_view::npos;) {
    text.remove_prefix(open);
    const std::size_t next = text.find_first_not_of(kSpace, 1);
    if (next != std::string_view::npos && text[next] == ';') return true;
    text.remove_prefix(1);
  }
  return false;
}

std::vector<SgfProperty> take_main_line(std::string_view& text) {
  std::vector<SgfProperty> properties;
  std::string name;
  std::int64_t depth = 0;
  std::int64_t nodes = 0;
  // The main line takes the first branch everywhere, so it ends at the first closing parenthesis.
  bool on_main_line = true;
  while (!text.empty()) {
    const char next = text.front();
    if (is_letter(next)) {
      name = take_name(text);
      continue;
    }
    text.remove_prefix(1);
    if (next == '(' && ++depth > kDeepestBranch)
      throw InputError("its branches are nested deeper than the limit of {}", kDeepestBranch);
    if (next == ';') ++nodes;
    if (next == ')') on_main_line = false;
    if (next == ')' && --depth == 0) return properties;
    if (next != '[') continue;
    std::string value = take_value(text);
    if (on_main_line) properties.push_back({name, std::move(value), nodes == 1});
    if (properties.size() > kMostProperties) {
      throw InputError("its main line has more than the limit of {} values", kMostProperties);
    }
  }
  throw InputError("a '(' is never closed; the file may be cut short");
}

std::string sgf_property(std::string_view name, std::string_view value) {
  std::string text = std::string(name) + '[';
  for (const char byte : value) {
    // An escaped line break stands for nothing, and keeps take_value from seeing an end here.
    if (byte == ']' && may_end_in_half_a_character(text)) text += "\\\n";
    if (byte == ']' || byte == '\\') text += '\\';
    text += byte;
  }
  return text + ']';
}

}  // namespace tengen
