#include "frontends/cli/unknown_command.h"

#include <algorithm>

#include "game/games/games.h"
#include "support/suggestions.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::array<Synonyms, 13> kCommandSynonyms = {
    {{"review annotate", "analyze FILE --review"},
     {"hint best", "analyze"},
     {"version", "--version"},
     {"match rate rating elo tournament arena pit sprt test", "eval"},
     {"resume continue run start selfplay self_play learn fit", "train"},
     {"web gui ui browser server dashboard", "serve"},
     {"info status view print plot", "show"},
     {"prove vcf vct", "solve"},
     {"config configs options", "settings"},
     {"gomocup pbrain", "engine"},
     {"book", "openings"},
     {"onnx", "export"},
     {"import", "convert"}}};

}  // namespace

std::string advice_on_command(std::string_view word, std::span<const std::string> commands) {
  std::optional<std::string> meant = meant_by_synonym(word, kCommandSynonyms);
  if (std::ranges::count(named_games(), lower_case(word), &NamedGame::name) > 0)
    meant = "play --game " + lower_case(word);
  if (!meant) meant = similar_word(word, commands);
  return fmt::format("unknown command {}; {}--help lists them all", quote(word),
                     meant ? fmt::format("the nearest is '{}', and ", *meant) : "");
}

}  // namespace tengen
