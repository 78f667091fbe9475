// Results, and all that a game with mechanics knows of a position.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "game/point.h"

namespace tengen {

enum class Result : std::uint8_t { Unfinished, BlackWins, WhiteWins, Draw };

constexpr Result win_for(Color color) {
  return color == Color::Black ? Result::BlackWins : Result::WhiteWins;
}

// 1 for a win, -1 for a loss, otherwise 0.
constexpr int value_for(Color color, Result result) {
  return static_cast<int>(result == win_for(color)) -
         static_cast<int>(result == win_for(opposite(color)));
}

// A Position keeps one for each move, so that no game has to undo its moves.
struct GameState {
  static constexpr std::size_t kMemoryBytes = 256;

  // The game's mechanics set these.
  std::array<PointSet, 2> stones{};
  Color to_move = Color::Black;
  Result result = Result::Unfinished;
  // A hash of whatever the future depends on besides the stones, the turn and repetitions.
  std::uint64_t key = 0;
  // The game's own state. It begins as zeros.
  std::array<std::byte, kMemoryBytes> memory{};

  // The Position sets these.
  PointSet legal{};
  std::uint64_t history = 0;
  std::uint64_t hash = 0;

  template <class Memory>
  Memory recall() const {
    static_assert(sizeof(Memory) <= kMemoryBytes && std::is_trivially_copyable_v<Memory>);
    Memory recalled;
    std::memcpy(static_cast<void*>(&recalled), memory.data(), sizeof recalled);
    return recalled;
  }
  template <class Memory>
  void remember(const Memory& changed) {
    std::memcpy(memory.data(), &changed, sizeof changed);
  }
};

}  // namespace tengen
