#include "arena/players/advice.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "arena/players/difficulty.h"
#include "arena/players/player_kinds.h"
#include "game/games/games.h"
#include "support/files.h"
#include "support/suggestions.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::array<Synonyms, 7> kOptionSynonyms = {{{"cpuct c_puct puct", "exploration"},
                                                      {"fpu fpu_reduction", "first_play"},
                                                      {"sims simulations visits playouts", "nodes"},
                                                      {"time movetime seconds st", "ms"},
                                                      {"tc", "clock"},
                                                      {"hash", "memory"},
                                                      {"cores", "threads"}}};

}  // namespace

std::string advice_on_player(std::string_view name) {
  const std::string word = lower_case(name);
  const std::string_view start = std::string_view(word).substr(0, word.find(':'));
  if (start == "mnk" || start == "plugin" ||
      std::ranges::count(named_games(), start, &NamedGame::name) > 0)
    return fmt::format("that is a game, and there is no such player; give --game {}",
                       shell_word(printable(name)));
  if (const std::string_view player = resolve_difficulty(word, Rules()); player != word) {
    return fmt::format(
        "that is a difficulty, which only play and the page take, and without options; "
        "in Gomoku it is the player {}",
        player);
  }
  std::vector<std::string> names;
  std::vector<std::string> usages;
  std::vector<Synonyms> synonyms;
  for (const PlayerKind& kind : player_kinds()) {
    names.emplace_back(kind.name);
    usages.push_back(kind.usage());
    synonyms.push_back({kind.synonyms, kind.name});
  }
  for (const Difficulty& difficulty : difficulties({})) names.emplace_back(difficulty.name);
  std::optional<std::string> meant = meant_by_synonym(word, synonyms);
  if (!meant && word.find_first_of("/.") == std::string::npos) meant = similar_word(word, names);
  if (!meant && path_of(word).filename().string().starts_with("pbrain-"))
    meant = "gomocup:" + std::string(name);
  if (meant) return fmt::format("no such player, file or run; did you mean {}?", quote(*meant));
  return fmt::format(
      "no such player, file or run: use a run's directory, a .safetensors file or one of {}",
      fmt::join(usages, ", "));
}

bool is_program(std::string_view path) {
  // The contents decide, since some file systems mark every file as executable.
  std::error_code unreadable;
  std::string start(4, ' ');
  if (std::filesystem::is_regular_file(path_of(path), unreadable))
    std::ifstream(path_of(path), std::ios::binary).read(start.data(), std::ssize(start));
  return start == "\177ELF" || start.starts_with("#!") || start == std::string_view("MZ\x90\0", 4);
}

std::string advice_on_option(std::string_view key, std::span<const std::string_view> keys) {
  const std::vector<std::string> known(keys.begin(), keys.end());
  std::optional<std::string> meant = meant_by_synonym(key, kOptionSynonyms);
  if (!meant || std::ranges::count(known, *meant) == 0) meant = similar_word(key, known);
  return fmt::format("it has no option {}{}; its options are: {}", quote(key),
                     meant ? fmt::format(" (did you mean {}?)", *meant) : "",
                     fmt::join(keys, ", "));
}

}  // namespace tengen
