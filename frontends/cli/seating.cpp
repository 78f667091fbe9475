#include "frontends/cli/seating.h"

#include "arena/players/difficulty.h"
#include "frontends/cli/common.h"
#include "game/notation.h"
#include "model/shipped_nets.h"
#include "support/text.h"

namespace tengen {
namespace {

bool is_human(std::string_view player) {
  return lower_case(trim(player.substr(0, player.find(',')))) == "human";
}

std::string usual_opponent(const Rules& rules) { return has_shipped_net(rules) ? "net" : "full"; }

// Nothing if the name is only a name. A record is never trusted to start a program.
std::optional<std::string> player_in_record(const Record& game, Color color) {
  std::string name = game.fact('P' + color_letter(color));
  if (!names_a_player(name, game.rules())) return std::nullopt;
  if (parse_player(player_named(name, game.rules())).program.empty()) return name;
  const std::string flag = "--" + lower_case(to_string(color));
  throw InputError("the record has the program {} as {}; to start it, give {} {}", quote(name),
                   to_string(color), flag, shell_word(printable(name)));
}

}  // namespace

bool names_a_player(std::string_view name, const Rules& rules) try {
  parse_player(player_named(name, rules));
  return true;
} catch (const InputError&) {
  return false;
}

PlayerNames choose_players(const Options& options) {
  if (options.player && options.black && options.white) {
    throw InputError("give at most two of PLAYER, --black and --white");
  }
  const auto facing = [&](const std::string& other) {
    return options.player.value_or(is_human(other) ? usual_opponent(choose_rules(options, {}))
                                                   : "human");
  };
  if (options.white && !options.black) return {facing(*options.white), *options.white};
  const std::string black = options.black.value_or("human");
  return {black, options.white.value_or(facing(black))};
}

PlayerNames players_to_resume(const Options& options, const Record& game) {
  std::array given = {options.black, options.white};
  const auto recorded = [&](Color color) { return game.fact('P' + color_letter(color)); };
  // The side that the person is taken to play, where nothing else says.
  Color person = game.last_position().to_move();
  if (!is_human(recorded(person)) && is_human(recorded(opposite(person))))
    person = opposite(person);
  if (options.player) {
    if (given[0] && given[1]) throw InputError("give at most two of PLAYER, --black and --white");
    given[given[0] ? 1 : given[1] ? 0 : index_of(opposite(person))] = options.player;
  }
  for (const Color color : kColors) {
    if (!given[index_of(color)]) given[index_of(color)] = player_in_record(game, color);
  }
  for (const Color color : {person, opposite(person)}) {
    std::optional<std::string>& own = given[index_of(color)];
    if (own) continue;
    const std::optional<std::string>& other = given[index_of(opposite(color))];
    own = other && is_human(*other) ? usual_opponent(game.rules()) : "human";
    if (!is_human(*own) && !recorded(color).empty()) {
      notify(fmt::format("{} plays {} in place of {}; --{} chooses another", *own, to_string(color),
                         quote(recorded(color)), lower_case(to_string(color))));
    }
  }
  return {given[0].value_or(""), given[1].value_or("")};
}

}  // namespace tengen
