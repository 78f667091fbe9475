#include "support/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cctype>

namespace tengen {
namespace {

constexpr std::size_t kLongestQuote = 60;

// Changes the case of ASCII letters only, whatever the locale.
std::string with_letters_moved(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= from && letter <= from + ('z' - 'a'))
      letter = static_cast<char>(letter - from + to);
  }
  return result;
}

}  // namespace

std::string lower_case(std::string_view text) { return with_letters_moved(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return with_letters_moved(text, 'a', 'A'); }

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  while (text.starts_with(kMark)) text.remove_prefix(kMark.size());
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::bitset<256> separates;
  for (const unsigned char separator : separators) separates.set(separator);
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::size_t end = 0;
    while (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) ++end;
    if (end > 0) pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

void for_each_line(std::string_view text, const std::function<void(int, std::string_view)>& visit) {
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (const std::string_view line = trim(text.substr(0, end)); !line.empty()) visit(number, line);
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
}

std::string with_plain_signs(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, char>, 10> kSigns = {{{"\u00A0", ' '},
                                                                         {"\u2009", ' '},
                                                                         {"\u202F", ' '},
                                                                         {"\u3000", ' '},
                                                                         {"\u200B", ' '},
                                                                         {"\uFEFF", ' '},
                                                                         {"\u3001", ','},
                                                                         {"\u2013", '-'},
                                                                         {"\u2014", '-'},
                                                                         {"\u2212", '-'}}};
  if (is_ascii(text)) return std::string(text);
  std::string plain;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    char sign = text.front();
    length = 1;
    if (static_cast<unsigned char>(sign) > 0x7F) {
      // The full-width forms are in the order of ASCII.
      if (const std::string_view wide = text.substr(0, 3);
          wide.size() == 3 && wide >= "\uFF01" && wide <= "\uFF5E") {
        sign = static_cast<char>(' ' + ((wide[1] & 1) << 6) + (wide[2] & 0x3F));
        length = 3;
      }
      for (const auto& [form, meaning] : kSigns) {
        if (text.starts_with(form)) std::tie(sign, length) = std::pair(meaning, form.size());
      }
    }
    plain += sign;
  }
  return plain;
}

std::string printable(std::string_view text) {
  const std::string literal = fmt::format("{:?}", text);
  std::string shown;
  // Drop the literal's quotes, and the escapes that only a literal needs.
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] == '\\' && (literal[at + 1] == '\\' || literal[at + 1] == '"')) ++at;
    shown += literal[at];
  }
  return shown;
}

std::string quote(std::string_view text) {
  if (text.size() <= kLongestQuote) return "'" + printable(text) + "'";
  std::size_t end = kLongestQuote;
  // Do not cut in the middle of a UTF-8 character.
  while (end > kLongestQuote - 3 && (text[end] & 0xC0) == 0x80) --end;
  return "'" + printable(text.substr(0, end)) + "...'";
}

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("/._-+,:=@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

int parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower_case(trim(text)));
  if (found == names.end())
    throw InputError("{} is not one of {}", quote(text), fmt::join(names, ", "));
  return static_cast<int>(found - names.begin());
}

bool parse_switch(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "on" || word == "true" || word == "yes" || word == "1") return true;
  if (word == "off" || word == "false" || word == "no" || word == "0") return false;
  throw InputError("{} is neither on nor off", quote(text));
}

}  // namespace tengen
