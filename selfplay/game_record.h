// What self-play leaves for the learner: moves, sparse policy targets and values, but no input
// planes, so the same games can train any net.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "game/records/record.h"

namespace tengen {

inline constexpr std::uint16_t kWholeShare = 65535;

struct PolicyEntry {
  Point move;
  // The move's probability, out of kWholeShare.
  std::uint16_t share = 0;

  bool operator==(const PolicyEntry&) const = default;
};

// The training data of one searched position.
struct SearchRecord {
  // The root value of the search, for the side to move.
  float value = 0;
  // The policy target is this range of the game's `policies`. A lost position has none.
  std::uint32_t policy_begin = 0;
  std::uint32_t policy_size = 0;

  bool operator==(const SearchRecord&) const = default;
};

struct GameRecord {
  std::vector<Point> moves;
  // The result is Unfinished if the game was cut off.
  Result result = Result::Unfinished;
  // There is a search for each move after the opening.
  std::vector<SearchRecord> searches;
  std::vector<PolicyEntry> policies;

  int opening_length() const { return static_cast<int>(moves.size() - searches.size()); }
  std::span<const PolicyEntry> policy(int search) const {
    return std::span(policies).subspan(searches[search].policy_begin, searches[search].policy_size);
  }
  bool operator==(const GameRecord&) const = default;
};

struct GameFile {
  Rules rules;
  std::vector<GameRecord> games;

  // Converts one of the games to a Record, without its searches.
  Record record(const GameRecord& game) const;
};

std::string encode_games(const Rules& rules, std::span<const GameRecord> games);
// Anything but a whole file of legal games is an InputError.
GameFile decode_games(std::string_view bytes);
GameFile load_games(const std::filesystem::path& path);

}  // namespace tengen
