// Converts between the plugins' stones and outcomes and our own.
#pragma once

#include <algorithm>

#include "game/game_state.h"
#include "game/plugin/tengen/game.h"
#include "game/rules.h"
#include "support/error.h"

namespace tengen {

inline game_v1::Stone stone_of(Color color) {
  return color == Color::Black ? game_v1::Stone::Black : game_v1::Stone::White;
}

inline std::optional<Color> color_of(game_v1::Stone stone) {
  if (stone == game_v1::Stone::Black) return Color::Black;
  return stone == game_v1::Stone::White ? std::optional(Color::White) : std::nullopt;
}

inline void write_stones(const GameState& state, const Rules& rules,
                         std::span<game_v1::Stone, kMaxPoints> stones) {
  std::ranges::fill(stones, game_v1::Stone::None);
  for (const Color color : kColors) {
    for (const Point point : state.stones[index_of(color)])
      stones[rules.cell(point)] = stone_of(color);
  }
}

inline Result result_of(game_v1::Outcome outcome, std::string_view game) {
  constexpr std::array kResults = {Result::Unfinished, Result::BlackWins, Result::WhiteWins,
                                   Result::Draw};
  const auto number = static_cast<std::size_t>(outcome);
  if (number >= kResults.size())
    throw InputError("{}: its outcome is {}, which is not an Outcome", game, number);
  return kResults[number];
}

}  // namespace tengen
