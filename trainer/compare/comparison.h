// What a comparison stores beside its runs. docs/formats.md describes the file.
#pragma once

#include <filesystem>

#include "arena/pairing.h"
#include "trainer/compare/variants.h"

namespace tengen {

struct Comparison {
  std::vector<Variant> variants;
  // Of each run. It stays as it began, so that a minute is worth the same to all.
  int threads = 1;
  // Those of the pool, each a run's generation with its limit and the checksum of its net.
  std::vector<std::string> players{};
  std::vector<Pairing> results{};
  int openings_used = 0;
  // The `identity` of the pool's OpeningChoice.
  std::string openings{};

  // Puts these in the players' place. Results among those who stay are kept.
  void seat(const std::vector<std::string>& now);
};

std::filesystem::path comparison_file(const std::filesystem::path& folder);

inline std::filesystem::path chart_file(const std::filesystem::path& folder) {
  return folder / "comparison.svg";
}

// What follows the rest of a player's name, before that checksum.
inline constexpr std::string_view kNetMark = ",net=";

std::string encode_comparison(const Comparison& comparison);
Comparison decode_comparison(std::string_view text);
Comparison load_comparison(const std::filesystem::path& folder);

}  // namespace tengen
