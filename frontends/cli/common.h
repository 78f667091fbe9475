// Wiring that several commands share.
#pragma once

#include <span>

#include "arena/openings/opening_choice.h"
#include "arena/players/roster.h"
#include "frontends/analysis/json.h"
#include "frontends/analysis/words.h"
#include "frontends/cli/command_line.h"
#include "model/torch/device.h"
#include "trainer/config/config_file.h"
#include "trainer/config/idle_settings.h"

namespace tengen {

// Per turn, for a player in a match who has no limit of its own.
inline constexpr double kMatchMilliseconds = 100;

// On one line of standard output.
void print_json(const Json& json);

// Tells the user one thing, on standard error.
void notify(const std::string& news);

// --game if it is given; otherwise the game that the players or the opening rule imply, or else
// Gomoku.
Rules choose_rules(const Options& options, std::span<const PlayerSpec> players);

std::optional<OpeningRule> chosen_opening_rule(const Options& options, const Rules& rules);

// Nothing without --openings.
std::optional<OpeningChoice> chosen_openings(const Options& options, const Rules& rules);

// Says which of the players' options, and whether --ms, can have no effect on a match.
void notify_of_idle_options(const Options& options, std::span<const PlayerSpec> players,
                            const Rules& rules);

Device chosen_device(const Options& options, int local_rank = 0);

PlayerContext player_context(const Options& options, double default_milliseconds);
// For a command in which one player thinks at a time, and so may have all the threads.
PlayerContext sole_player_context(const Options& options, double default_milliseconds);

// The config that is named, or else the preset of --game or of the net's game.
ConfigText chosen_config(const Options& options, const std::optional<Net>& net);

// Applies --game, --seed, --generations and each --set.
void apply_flags(Config& config, const Options& options);

// Says which of the settings that --set and a config file name can have no effect on any of
// `configs`.
void notify_of_idle_settings(const Options& options, const ConfigText& text,
                             std::span<const Config> configs, const SettingsUse& use);

// What a hint must repeat to load a plugin, with a space before it; or nothing.
std::string plugin_flag(const Options& options);

// How the user starts this program, for hints about what to type next.
std::string program_name();

}  // namespace tengen
