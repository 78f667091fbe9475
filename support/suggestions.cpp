#include "support/suggestions.h"

#include <algorithm>

#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestWord = 60;
constexpr std::size_t kShortestStem = 3;

// Two letters that have changed places count as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t row = 0; row <= from.size(); ++row) {
    for (std::size_t column = 0; column <= to.size(); ++column) {
      std::size_t& least = edits[row][column] = row + column;
      if (row == 0 || column == 0) continue;
      least = std::min({edits[row - 1][column - 1] + (from[row - 1] == to[column - 1] ? 0 : 1),
                        edits[row - 1][column] + 1, edits[row][column - 1] + 1});
      if (row > 1 && column > 1 && from[row - 1] == to[column - 2] &&
          from[row - 2] == to[column - 1])
        least = std::min(least, edits[row - 2][column - 2] + 1);
    }
  }
  return edits.back().back();
}

}  // namespace

std::optional<std::string> meant_by_synonym(std::string_view word,
                                            std::span<const Synonyms> synonyms) {
  std::string wanted = lower_case(word);
  std::ranges::replace(wanted, '-', '_');
  for (const auto& [words, meant] : synonyms) {
    if (std::ranges::count(split(words, " "), wanted) > 0) return std::string(meant);
  }
  return std::nullopt;
}

std::optional<std::string> similar_word(std::string_view word, std::span<const std::string> words) {
  const std::string wanted = lower_case(word.substr(0, kLongestWord));
  std::optional<std::string> nearest;
  std::size_t fewest = kLongestWord;
  for (const std::string& known : words) {
    const std::size_t edits = edit_distance(wanted, known);
    const bool shares_stem = std::min(wanted.size(), known.size()) >= kShortestStem &&
                             (known.starts_with(wanted) || wanted.starts_with(known));
    const bool is_typo = edits <= (wanted.size() > 5 ? 2U : wanted.size() > 2 ? 1U : 0U);
    if ((is_typo || shares_stem) && edits < fewest)
      std::tie(fewest, nearest) = std::pair(edits, known);
  }
  return nearest;
}

}  // namespace tengen
