// Small pieces of text handling that several parsers share.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"
#include "support/platform/from_chars.h"

namespace tengen {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool is_ascii(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

// The non-empty pieces of `text` between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Calls `visit` with the number and the trimmed text of each line that is not blank. Lines may end
// in LF, CR LF or CR.
void for_each_line(std::string_view text, const std::function<void(int, std::string_view)>& visit);

// `text` with full-width letters and signs, and word processors' dashes and spaces, made ASCII.
std::string with_plain_signs(std::string_view text);

// Escapes all that is invisible or not UTF-8, so that the text cannot control a terminal.
std::string printable(std::string_view text);

// Users' text made fit for a message: in quotes, short and printable.
std::string quote(std::string_view text);

// `word` as one word of a shell command.
std::string shell_word(std::string_view word);

// The number that the whole of `text` spells.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Like to_number, but also 400_000 and, for a whole number, 1e6.
template <class Number>
std::optional<Number> to_typed_number(std::string_view text) {
  if (const std::optional<Number> plain = to_number<Number>(text)) return plain;
  std::string digits(trim(text));
  if (digits.starts_with('_') || digits.ends_with('_')) return std::nullopt;
  std::erase(digits, '_');
  if (const std::optional<Number> grouped = to_number<Number>(digits)) return grouped;
  // A larger double may have been rounded.
  constexpr double kMaxExact = 1e15;
  const std::optional<double> real = to_number<double>(digits);
  if (!real || std::abs(*real) > kMaxExact || *real != std::round(*real)) return std::nullopt;
  return to_number<Number>(std::to_string(std::llround(*real)));
}

// Anything other than such a number from `low` to `high` is an InputError.
// The message names the `unit`, such as "minutes", if there is one.
template <class Number>
Number parse_number(std::string_view text, Number low, Number high, std::string_view unit = "") {
  const std::optional<Number> number = to_typed_number<Number>(text);
  if (number && *number >= low && *number <= high) return *number;
  throw InputError("{} is not a {}number{}{} from {} to {}", quote(text),
                   std::is_integral_v<Number> ? "whole " : "", unit.empty() ? "" : " of ", unit,
                   low, high);
}

// The index of `text` among `names`, which are in lower case. Anything else is an InputError.
int parse_choice(std::string_view text, std::span<const std::string_view> names);

// Reads on/off, true/false, yes/no or 1/0.
bool parse_switch(std::string_view text);

}  // namespace tengen
