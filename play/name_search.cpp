#include "play/name_search.h"

#include <algorithm>
#include <bit>
#include <locale>

#include "support/text.h"

namespace tengen {
namespace {

// One that knows the cases of all letters, whatever the user's own is.
std::locale unicode_locale() {
  for (const char* const name : {"C.UTF-8", "en_US.UTF-8"}) {
    try {
      return {std::locale::classic(), name, std::locale::ctype};
    } catch (const std::runtime_error&) {
      continue;
    }
  }
  return std::locale::classic();
}

std::wstring code_points(std::string_view text) {
  std::wstring points;
  for (const unsigned char byte : text) {
    const int ones = std::countl_one(byte);
    const unsigned bits = byte & (0x7FU >> ones);
    if (ones == 1 && !points.empty()) {
      points.back() = static_cast<wchar_t>(static_cast<unsigned>(points.back()) << 6 | bits);
    } else {
      points += static_cast<wchar_t>(bits);
    }
  }
  return points;
}

std::wstring case_folded(std::string_view text) {
  static const std::locale kLocale = unicode_locale();
  const auto& cases = std::use_facet<std::ctype<wchar_t>>(kLocale);
  std::wstring folded;
  const std::wstring letters = code_points(with_plain_signs(text));
  for (const wchar_t letter : letters) {
    // By way of the capital, since Greek has two small sigmas and Turkish a dotless i.
    const wchar_t small = cases.tolower(cases.toupper(letter));
    if (small == L'\u00DF') {
      folded += L"ss";
    } else {
      folded += small;
    }
  }
  return folded;
}

}  // namespace

NameSearch::NameSearch(std::string_view words) {
  const std::string plain = with_plain_signs(words);
  for (const std::string_view word : split(plain, " \t")) words_.push_back(case_folded(word));
}

bool NameSearch::matches(std::string_view text) const {
  const std::wstring folded = case_folded(text);
  return std::ranges::all_of(
      words_, [&](const std::wstring& word) { return folded.find(word) != std::wstring::npos; });
}

}  // namespace tengen
