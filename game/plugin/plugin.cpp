#include "game/plugin/plugin.h"

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

#include "game/plugin/board_game_mechanics.h"
#include "game/plugin/placement_mechanics.h"
#include "game/symmetry.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kLongestPluginName = 32;

struct Plugin {
  std::string name;
  std::string path;
  std::unique_ptr<const Mechanics> mechanics;
  NamedGame game{};
};

struct Plugins {
  std::mutex lock;
  // A name stands for the first plugin that has it.
  std::list<Plugin> all;
};

// Libraries stay loaded, and Rules point at these, for as long as the process lives.
Plugins& plugins() {
  static Plugins loaded;
  return loaded;
}

bool is_plugin_name(std::string_view name) {
  return !name.empty() && name.size() <= kLongestPluginName &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

// Checks what both kinds of description have.
void check_basics(const auto& game) {
  if (game.name == nullptr || !is_plugin_name(game.name))
    throw InputError("its name must be 1 to {} of a-z, 0-9, - and _", kLongestPluginName);
  resized({.row_length = 0}, game.width, game.height);
  if (game.symmetries > 0xFF) throw InputError("its symmetries are not among those of game.h");
  if (game.width != game.height && game.symmetries >= game_v1::kRisingDiagonalMirror)
    throw InputError("quarter turns and diagonal mirrors need a square board");
}

void check_displacements(const game_v2::Game& game) {
  const int most = kMostPlaneEntries / (game.width * game.height);
  if (game.displacement_count < 0 || game.displacement_count > most) {
    throw InputError("it has {} displacements, but its board has room for {}",
                     game.displacement_count, most);
  }
  if (game.displacement_count > 0 && game.displacements == nullptr)
    throw InputError("it has a displacement_count, but no displacements");
  const std::span steps(game.displacements, game.displacement_count);
  const auto count = [&](int x, int y) {
    return std::ranges::count_if(steps, [=](auto step) { return step.x == x && step.y == y; });
  };
  for (const auto [x, y] : steps) {
    if (count(x, y) > 1) throw InputError("it lists the displacement ({}, {}) twice", x, y);
    if (x <= -game.width || x >= game.width || y <= -game.height || y >= game.height)
      throw InputError("the displacement ({}, {}) does not fit on its board", x, y);
    for_each_bit(game.symmetries, [&, step = Displacement{x, y}](int number) {
      const Displacement image = Symmetry::numbered({}, number)(step);
      if (count(image.x, image.y) > 0) return;
      throw InputError("by its symmetries, the displacement ({}, {}) needs ({}, {}) too", step.x,
                       step.y, image.x, image.y);
    });
  }
}

// `rules` need not have the board or the mechanics yet.
Rules register_plugin(const auto& game, std::string_view path, Rules rules, Look look,
                      std::unique_ptr<const Mechanics> mechanics) {
  rules.width = game.width;
  rules.height = game.height;
  rules.row_length = 0;
  rules.mechanics = mechanics.get();
  if (Position(rules).is_over()) throw InputError("Black has no legal move at the start");
  const std::scoped_lock held(plugins().lock);
  Plugin& plugin = plugins().all.emplace_front(
      Plugin{fmt::format("{}{}:{}x{}", kPluginPrefix, game.name, game.width, game.height),
             std::string(path), std::move(mechanics)});
  plugin.game = {.name = plugin.name,
                 .title = game.name,
                 .summary = game.summary != nullptr ? game.summary : "",
                 .rules = rules,
                 .look = look,
                 .has_one_size = true,
                 .preset = "own-game"};
  return rules;
}

}  // namespace

bool is_plugin(std::string_view game) {
  return lower_case(trim(game).substr(0, kPluginPrefix.size())) == kPluginPrefix;
}

Rules add_plugin(const game_v1::Game& game, std::string_view path) {
  check_basics(game);
  if (game.outcome == nullptr) throw InputError("it has no outcome function");
  return register_plugin(game, path, {}, game.is_hexagonal ? Look::Hexagons : Look::Lines,
                         std::make_unique<PlacementMechanics>(game));
}

Rules add_plugin(const game_v2::Game& game, std::string_view path) {
  return add_plugin(game, GameFunctions(game), path);
}

Rules add_plugin(const game_v2::Game& game, GameFunctions functions, std::string_view path) {
  constexpr std::array kLooks = {Look::Lines, Look::Squares, Look::Discs, Look::Hexagons};
  check_basics(game);
  if (!functions.legal_moves || !functions.play)
    throw InputError("it needs both a legal_moves and a play function");
  if (game.extra_planes < 0 || game.extra_planes > kMostExtraPlanes)
    throw InputError("its extra_planes must be from 0 to {}", kMostExtraPlanes);
  if ((game.extra_planes > 0) != (functions.planes != nullptr))
    throw InputError("it needs both extra_planes and a planes function, or neither");
  if (game.look > game_v2::Look::Hexagons || game.repetition > game_v2::Repetition::Forbidden)
    throw InputError("its look or its repetition is not among those of board_game.h");
  check_displacements(game);
  auto mechanics = std::make_unique<BoardGameMechanics>(game, std::move(functions));
  const Rules rules{.displacements = mechanics->displacements(),
                    .has_pass = game.has_pass,
                    .extra_planes = static_cast<std::uint8_t>(game.extra_planes)};
  return register_plugin(game, path, rules, kLooks[static_cast<int>(game.look)],
                         std::move(mechanics));
}

void prefer_plugin(const Rules& rules) {
  const std::scoped_lock held(plugins().lock);
  std::list<Plugin>& all = plugins().all;
  const auto found =
      std::ranges::find(all, rules, [](const Plugin& plugin) { return plugin.game.rules; });
  if (found != all.end()) all.splice(all.begin(), all, found);
}

std::optional<Rules> find_plugin(std::string_view game) {
  const std::string_view path = trim(game).substr(kPluginPrefix.size());
  const std::scoped_lock held(plugins().lock);
  for (const Plugin& plugin : plugins().all) {
    if (plugin.name == lower_case(trim(game)) || (!path.empty() && plugin.path == path))
      return plugin.game.rules;
  }
  return std::nullopt;
}

Rules loaded_plugin(std::string_view game) {
  if (const std::optional<Rules> found = find_plugin(game)) return *found;
  const std::vector<std::string_view> parts = split(trim(game).substr(kPluginPrefix.size()), ":");
  if (parts.size() == 2 && is_plugin_name(parts[0])) {
    throw MissingPlugin(
        "the game is {0} on {1}, from a plugin that is not loaded; pass --game plugin:PATH, where "
        "PATH is the library or the Python file of {0}",
        parts[0], printable(parts[1].substr(0, 5)));
  }
  throw MissingPlugin("only the command line can load a plugin; if you trust it, pass --game {}",
                      shell_word(printable(trim(game).substr(0, 4096))));
}

std::vector<NamedGame> loaded_plugins() {
  std::vector<NamedGame> games;
  const std::scoped_lock held(plugins().lock);
  std::ranges::transform(plugins().all, std::back_inserter(games), &Plugin::game);
  return games;
}

}  // namespace tengen
