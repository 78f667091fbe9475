#include "frontends/session/name_search.h"

#include <algorithm>
#include <locale>

#include "support/text.h"

namespace tengen {
namespace {

// The text is cut at its first byte that is not UTF-8.
std::wstring case_folded(std::string_view text) {
  // This locale knows the cases of all letters, whatever the user's own locale is.
  static const std::locale kUnicode(std::locale::classic(), "C.UTF-8", std::locale::ctype);
  const std::string bytes = with_plain_signs(text);
  std::wstring letters(bytes.size(), 0);
  std::mbstate_t state{};
  const char* read = nullptr;
  wchar_t* written = nullptr;
  std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(kUnicode).in(
      state, bytes.data(), bytes.data() + bytes.size(), read, letters.data(),
      letters.data() + letters.size(), written);

  const auto& cases = std::use_facet<std::ctype<wchar_t>>(kUnicode);
  std::wstring folded;
  for (const wchar_t letter : std::wstring_view(letters.data(), written)) {
    // Folding goes through upper case, since Greek has two small sigmas and Turkish a dotless i.
    const wchar_t lower = cases.tolower(cases.toupper(letter));
    folded += lower == L'\u00DF' ? std::wstring(L"ss") : std::wstring(1, lower);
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
