// Finds typed words in names, whatever their case or script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tengen {

// All texts are UTF-8.
class NameSearch {
 public:
  explicit NameSearch(std::string_view words);

  bool is_empty() const { return words_.empty(); }
  // Returns whether `text` contains every word.
  bool matches(std::string_view text) const;

 private:
  std::vector<std::wstring> words_;
};

}  // namespace tengen
