#include "game/records/sgf_syntax.h"

#include <algorithm>
#include <cctype>

#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostProperties = 100'000;

// In these encodings the second byte of a character can be a bracket or a backslash.
enum class Pairs : std::uint8_t { None, Chinese, Japanese };

Pairs pairs_of(std::string_view charset) {
  const std::string name = lower_case(charset);
  if (name == "gbk" || name == "gb18030" || name == "big5") return Pairs::Chinese;
  return name == "shift_jis" || name == "shift-jis" || name == "sjis" ? Pairs::Japanese
                                                                      : Pairs::None;
}

// Of the character at the front of `text`, as far as escaping is concerned.
std::size_t character_length(std::string_view text, Pairs pairs) {
  const auto byte = static_cast<unsigned char>(text.front());
  const bool lone_kana = pairs == Pairs::Japanese && byte >= 0xA1 && byte <= 0xDF;
  return pairs != Pairs::None && byte > 0x80 && !lone_kana && text.size() > 1 ? 2 : 1;
}

// `text` starts after the opening bracket.
std::string take_value(std::string_view& text, Pairs pairs) {
  std::string value;
  while (!text.empty() && text.front() != ']') {
    if (text.front() == '\\' && text.size() > 1) text.remove_prefix(1);
    const std::size_t length = character_length(text, pairs);
    value += text.substr(0, length);
    text.remove_prefix(length);
  }
  if (text.empty()) throw InputError("a '[' is never closed; the file may be cut short");
  text.remove_prefix(1);
  return value;
}

// Old files spell AB as AddBlack, and typed ones as ab.
std::string take_name(std::string_view& text) {
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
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
    const std::size_t next = text.find_first_not_of(" \t\r\n", 1);
    if (next != std::string_view::npos && text[next] == ';') return true;
    text.remove_prefix(1);
  }
  return false;
}

std::vector<SgfProperty> take_main_line(std::string_view& text) {
  std::vector<SgfProperty> properties;
  Pairs pairs = Pairs::None;
  std::string name;
  std::int64_t depth = 0;
  std::int64_t nodes = 0;
  // The main line takes the first branch everywhere, so it ends at the first closing parenthesis.
  bool on_main_line = true;
  while (!text.empty()) {
    const char next = text.front();
    if (std::isalpha(static_cast<unsigned char>(next)) != 0) {
      name = take_name(text);
      continue;
    }
    text.remove_prefix(1);
    if (next == '(') ++depth;
    if (next == ';') ++nodes;
    if (next == ')') on_main_line = false;
    if (next == ')' && --depth == 0) return properties;
    if (next != '[') continue;
    std::string value = take_value(text, pairs);
    if (name == "CA") pairs = pairs_of(value);
    if (on_main_line) properties.push_back({name, std::move(value), nodes == 1});
    if (properties.size() > kMostProperties) {
      throw InputError("its main line has more than the limit of {} values", kMostProperties);
    }
  }
  throw InputError("a '(' is never closed; the file may be cut short");
}

std::string sgf_property(std::string_view name, std::string_view value, std::string_view charset) {
  const Pairs pairs = pairs_of(charset);
  std::string text = std::string(name) + '[';
  while (!value.empty()) {
    if (value.front() == ']' || value.front() == '\\') text += '\\';
    const std::size_t length = character_length(value, pairs);
    text += value.substr(0, length);
    value.remove_prefix(length);
  }
  return text + ']';
}

}  // namespace tengen
