// Turns the shared flags into rules, devices, players and configs, and prints for all commands.
#pragma once

#include <span>

#include "arena/openings/opening_choice.h"
#include "arena/players/player_kinds.h"
#include "frontends/analysis/json.h"
#include "frontends/analysis/words.h"
#include "frontends/cli/command_line.h"
#include "model/torch/device.h"
#include "trainer/config/config_file.h"
#include "trainer/config/ineffective_settings.h"

namespace tengen {

// The time per turn in a match, for a player without a limit of its own.
inline constexpr double kMatchMilliseconds = 100;

// Prints one line on standard output.
void print_json(const Json& json);

// Prints a notice on standard error.
void notify(const std::string& news);

// Returns --game if it is given; otherwise the game that the players or the opening rule imply, or
// else Gomoku.
Rules choose_rules(const CommonOptions& options, std::span<const PlayerSpec> players);

std::optional<OpeningRule> chosen_opening_rule(const CommonOptions& options, const Rules& rules);

// Returns nothing without --openings.
std::optional<OpeningChoice> chosen_openings(const CommonOptions& options, const Rules& rules);

// Warns of players' options, and of --ms, where they can have no effect on a match.
void warn_of_ineffective_options(const CommonOptions& options, std::span<const PlayerSpec> players,
                                 const Rules& rules);

Device chosen_device(const CommonOptions& options, int local_rank = 0);

PlayerContext player_context(const CommonOptions& options, double default_milliseconds);
// In a command where one player thinks at a time, that player may have all the threads.
PlayerContext sole_player_context(const CommonOptions& options, double default_milliseconds);

// The preset of a run of the user's model. Any other config is applied on top of it.
inline constexpr const char* kModelPreset = "own-model";

// The config that is named, or else the preset of the model, of --game or of the net's game.
ConfigText chosen_config(const ConfigOptions& options, const std::optional<Net>& net);

// Applies --game, --seed, --generations and each --set.
void apply_flags(Config& config, const ConfigOptions& options);

// Warns of settings, from --set or a config file, that have no effect on any of `configs`.
void warn_of_ineffective_settings(const ConfigOptions& options, const ConfigText& text,
                                  std::span<const Config> configs, const SettingsUse& use);

// The flags that a suggested command needs to load the user's code, each with a leading space.
std::string code_flags(const CommonOptions& options);

// How the user starts this program, for suggested commands.
std::string program_name();

}  // namespace tengen
