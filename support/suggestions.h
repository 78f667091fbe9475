// What a user may have meant by a word that is not known.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tengen {

struct Synonyms {
  // What other programs call it, in lower case and with spaces between.
  std::string_view words;
  std::string_view meant;
};

std::optional<std::string> meant_by_synonym(std::string_view word,
                                            std::span<const Synonyms> synonyms);

// The entry of `words` that `word` is a slip of the fingers for, or a shorter or longer form of.
std::optional<std::string> similar_word(std::string_view word, std::span<const std::string> words);

}  // namespace tengen
