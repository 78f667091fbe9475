// The table of the kinds of player. Parsing, error messages and the help all follow from it.
#pragma once

#include "arena/players/roster.h"

namespace tengen {

using PlayerMaker = std::function<std::unique_ptr<Player>()>;

struct PlayerKind {
  PlayerSpec::Kind kind;
  // The name ends in a colon if a program's path follows it.
  std::string_view name;
  // Words that users may try instead of the name, separated by spaces.
  std::string_view synonyms;
  std::string_view help;
  // Its options, separated by spaces. A limit is a bare key, and any other option is KEY=VALUES as
  // the help shows it. For `choice_option` the values are a list such as "bold|safe", in the order
  // of the enum, and the first is the default.
  std::string_view options;
  // Rules that the player cannot play, or a bad value of an option, are an InputError here.
  PlayerMaker (*maker)(const PlayerSpec&, const Rules&, const PlayerContext&);

  bool is_external() const { return name.ends_with(':'); }
  // The name as the help shows it, such as "uct" or "gomocup:PATH".
  std::string usage() const { return std::string(name) + (is_external() ? "PATH" : ""); }
  // Every key that it accepts: those above, a name, a clock and, for a net, the search constants.
  std::vector<std::string_view> keys() const;
};

const std::vector<PlayerKind>& player_kinds();
const PlayerKind& player_kind(PlayerSpec::Kind kind);

// These functions read an option's value. A bad value is an InputError that names the key.
bool switch_option(const PlayerSpec& spec, const std::string& key, bool otherwise);
int choice_index(const PlayerSpec& spec, const std::string& key);
template <class Choice>
Choice choice_option(const PlayerSpec& spec, const std::string& key) {
  return static_cast<Choice>(choice_index(spec, key));
}

// The explanation of PLAYER in a command's --help.
std::string players_help();

}  // namespace tengen
