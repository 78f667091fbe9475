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

std::string default_opponent(const Rules& rules) { return has_shipped_net(rules) ? "net" : "full"; }

std::string recorded_name(const Record& game, Color color) {
  return game.fact('P' + color_letter(color));
}

// Returns nothing if the recorded name is only what somebody is called.
std::optional<PlayerSpec> recorded_player(const Record& game, Color color) try {
  return parse_player_or_difficulty(recorded_name(game, color), game.rules());
} catch (const InputError&) {
  return std::nullopt;
}

// A record is never trusted to start a program.
void refuse_program(const PlayerSpec& recorded, Color color) {
  if (recorded.program.empty()) return;
  throw InputError("the record has the program {} as {}; to start it, give --{} {}",
                   quote(recorded.text), to_string(color), lower_case(to_string(color)),
                   shell_word(printable(recorded.text)));
}

void keep_recorded_name(Record& game, Color color, bool names_a_player, PlayerSpec& player) {
  const std::string name = recorded_name(game, color);
  if (name.empty() || name == player.label()) return;
  if (player.kind == PlayerSpec::Kind::Human && !player.options.contains("name") &&
      !names_a_player) {
    player.options["name"] = name;
  } else {
    game.root().add_comment(
        fmt::format("{} was {} up to move {}.", to_string(color), name, game.move_count));
  }
}

std::array<std::string, 2> names_to_resume(const Seating& seating, const Record& game,
                                           std::span<const std::optional<PlayerSpec>> recorded) {
  std::array given = {seating.black, seating.white};
  // The user is assumed to play the side to move, unless only the other side was a human's.
  Color user = game.last_position().to_move();
  if (!is_human(recorded_name(game, user)) && is_human(recorded_name(game, opposite(user))))
    user = opposite(user);
  if (seating.opponent)
    given[given[0] ? 1 : given[1] ? 0 : index_of(opposite(user))] = seating.opponent;
  for (const Color color : kColors) {
    const std::optional<PlayerSpec>& player = recorded[index_of(color)];
    if (given[index_of(color)] || !player) continue;
    refuse_program(*player, color);
    given[index_of(color)] = player->text;
  }
  for (const Color color : {user, opposite(user)}) {
    std::optional<std::string>& own = given[index_of(color)];
    if (own) continue;
    const std::optional<std::string>& other = given[index_of(opposite(color))];
    own = other && is_human(*other) ? default_opponent(game.rules()) : "human";
    if (!is_human(*own) && !recorded_name(game, color).empty()) {
      notify(fmt::format("{} plays {} in place of {}; --{} chooses another", *own, to_string(color),
                         quote(recorded_name(game, color)), lower_case(to_string(color))));
    }
  }
  return {given[0].value_or(""), given[1].value_or("")};
}

}  // namespace

SeatedPlayers players_for_new_game(const Seating& seating, const CommonOptions& options) {
  const auto facing = [&](const std::string& other) {
    return seating.opponent.value_or(is_human(other) ? default_opponent(choose_rules(options, {}))
                                                     : "human");
  };
  const std::string black =
      seating.black.value_or(seating.white ? facing(*seating.white) : "human");
  std::array players = {parse_player_or_difficulty(black, {}),
                        parse_player_or_difficulty(seating.white.value_or(facing(black)), {})};
  const Rules rules = choose_rules(options, players);
  // A difficulty implies no game, but the player that it stands for depends on the game.
  for (PlayerSpec& player : players) {
    if (resolve_difficulty(player.text, rules) != player.text)
      player = parse_player_or_difficulty(player.text, rules);
  }
  return {rules, std::move(players)};
}

SeatedPlayers players_to_resume(const Seating& seating, Record& game) {
  const std::array recorded = {recorded_player(game, Color::Black),
                               recorded_player(game, Color::White)};
  const std::array<std::string, 2> names = names_to_resume(seating, game, recorded);
  SeatedPlayers seated{game.rules(), {}};
  for (const Color color : kColors) {
    const std::optional<PlayerSpec>& before = recorded[index_of(color)];
    const std::string& name = names[index_of(color)];
    PlayerSpec& player = seated.players[index_of(color)];
    // Parsing a player loads its net, so the recorded one is not parsed again.
    player =
        before && before->text == name ? *before : parse_player_or_difficulty(name, game.rules());
    keep_recorded_name(game, color, before.has_value(), player);
  }
  return seated;
}

}  // namespace tengen
