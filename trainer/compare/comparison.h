// The file that a comparison stores beside its runs. docs/formats.md describes it.
#pragma once

#include <filesystem>

#include "arena/pairing.h"
#include "trainer/compare/variants.h"

namespace tengen {

struct Comparison {
  std::vector<Variant> variants;
  // The threads of each run. Their number never changes, so that a minute is worth the same to all.
  int threads = 1;
  // The players of the pool. Each names a run's generation, with its limit and the checksum of its
  // net.
  std::vector<std::string> players{};
  std::vector<Pairing> results{};
  int openings_used = 0;
  // The `identity` of the pool's OpeningChoice.
  std::string openings{};

  // Replaces the players. Results among those who stay are kept.
  void set_players(const std::vector<std::string>& now);
};

std::filesystem::path comparison_file(const std::filesystem::path& folder);

inline std::filesystem::path chart_file(const std::filesystem::path& folder) {
  return folder / "comparison.svg";
}

// In a player's name, this text comes before the checksum.
inline constexpr std::string_view kNetMark = ",net=";

std::string encode_comparison(const Comparison& comparison);
Comparison decode_comparison(std::string_view text);
Comparison load_comparison(const std::filesystem::path& folder);

}  // namespace tengen
