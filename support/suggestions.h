// "Did you mean" suggestions for an unknown word.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tengen {

struct Synonyms {
  // Other programs' names for `meant`, in lower case and separated by spaces.
  std::string_view words;
  std::string_view meant;
};

std::optional<std::string> meant_by_synonym(std::string_view word,
                                            std::span<const Synonyms> synonyms);

// The entry of `words` that `word` is a typo for, or a shorter or longer form of.
std::optional<std::string> similar_word(std::string_view word, std::span<const std::string> words);

}  // namespace tengen
