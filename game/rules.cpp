#include "game/rules.h"

#include <algorithm>

#include "game/games/games.h"
#include "game/mechanics.h"
#include "game/plugin/plugin.h"
#include "support/text.h"

namespace tengen {
namespace {

// The numbers in "6x5x4"; none if the text is anything else.
std::vector<int> parse_dimensions(std::string_view text) {
  std::vector<int> numbers;
  for (const std::string_view piece : split(text, "x")) {
    const std::optional<int> number = to_number<int>(piece);
    if (!number) return {};
    numbers.push_back(*number);
  }
  if (std::ranges::count(text, 'x') + 1 != std::ssize(numbers)) return {};
  return numbers;
}

}  // namespace

Rules resized(Rules rules, int width, int height) {
  if (std::min(width, height) < kMinSide || std::max(width, height) > kMaxSide) {
    throw InputError("a {}x{} board is not possible: sides run from {} to {}", width, height,
                     kMinSide, kMaxSide);
  }
  if (rules.row_length > std::max(width, height)) {
    throw InputError("a row of {} does not fit on a {}x{} board", rules.row_length, width, height);
  }
  if (const NamedGame game = game_of(rules);
      is_plugin(game.name) && (width != rules.width || height != rules.height)) {
    throw InputError("{} is played on {}x{}, not {}x{}", game.title, rules.width, rules.height,
                     width, height);
  }
  if (rules.has_mechanics()) rules.mechanics->check_size(width, height);
  rules.width = width;
  rules.height = height;
  return rules;
}

Rules with_komi(Rules rules, std::string_view text) {
  constexpr float kMostKomi = 1e6F;
  if (!is_go(rules)) throw InputError("{} has no komi", game_of(rules).title);
  // Adding zero turns -0 into 0.
  rules.komi = at_place("komi", [&] { return parse_number(text, -kMostKomi, kMostKomi); }) + 0.0F;
  return rules;
}

Rules parse_rules(std::string_view text) {
  if (is_plugin(text)) return loaded_plugin(text);
  const std::string lower = lower_case(trim(text));
  const std::size_t colon = lower.find(':');
  const std::string name = lower.substr(0, colon);
  if (const std::size_t last = lower.rfind(':'); name == "go" && last != colon) {
    if (lower.find(':', colon + 1) != last)
      throw InputError("bad size in {}: write it as go:9, or with a komi as go:9:6.5", quote(text));
    return with_komi(parse_rules(lower.substr(0, last)), lower.substr(last + 1));
  }
  const std::vector<int> numbers =
      colon == std::string::npos ? std::vector<int>() : parse_dimensions(lower.substr(colon + 1));
  if (name == "mnk") {
    if (numbers.size() != 3 || numbers[2] < 2) {
      throw InputError("{} needs a width, a height and a row of at least 2, as in mnk:6x5x4",
                       quote(text));
    }
    return resized({.row_length = numbers[2]}, numbers[0], numbers[1]);
  }
  const std::vector<NamedGame> known = named_games();
  const auto game = std::ranges::find(known, name, &NamedGame::name);
  if (game == known.end()) {
    std::string names;
    for (const NamedGame& each : known)
      names += fmt::format("{}{}", names.empty() ? "" : ", ", each.name);
    throw InputError("unknown game {}: use {}:WxHxK or plugin:PATH", quote(text), names);
  }
  if (colon == std::string::npos) return game->rules;
  if (numbers.empty() || numbers.size() > 2) {
    throw InputError("bad size in {}: write it as {}:15 or {}:15x12", quote(text), name, name);
  }
  return resized(game->rules, numbers.front(), numbers.back());
}

std::string to_string(const Rules& rules) {
  const NamedGame game = game_of(rules);
  if (game.name == "mnk")
    return fmt::format("mnk:{}x{}x{}", rules.width, rules.height, rules.row_length);
  if (rules == game.rules) return std::string(game.name);
  std::string text = fmt::format("{}:{}", game.name, rules.width);
  if (rules.width != rules.height) text += fmt::format("x{}", rules.height);
  return rules.komi == game.rules.komi ? text : fmt::format("{}:{}", text, rules.komi);
}

}  // namespace tengen
