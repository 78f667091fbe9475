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

struct PolicyEntry {
  Point move;
  // In 65535ths.
  std::uint16_t share = 0;

  bool operator==(const PolicyEntry&) const = default;
};

// For one searched position.
struct SearchRecord {
  // The search's, for the side to move.
  float value = 0;
  // Its entries in the game's `policies`. A lost position has none.
  std::uint32_t policy_begin = 0;
  std::uint32_t policy_size = 0;

  bool operator==(const SearchRecord&) const = default;
};

struct GameRecord {
  std::vector<Point> moves;
  // Unfinished if it was cut off.
  Result result = Result::Unfinished;
  // One before each of the last moves; the others are the opening.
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

  // One of the games, without its searches.
  Record record(const GameRecord& game) const;
};

std::string encode_games(const Rules& rules, std::span<const GameRecord> games);
// Anything but a whole file of legal games is an InputError.
GameFile decode_games(std::string_view bytes);
GameFile load_games(const std::filesystem::path& path);

}  // namespace tengen
