// Wiring that several commands share.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "arena/roster.h"
#include "cli/options.h"
#include "trainer/config.h"

namespace tengen {

using Json = nlohmann::ordered_json;

// On one line of standard output.
void print_json(const Json& json);
Json points_json(std::span<const Point> points);

// "win", "loss", "draw" or "unknown".
std::string_view result_word(Proof proof);
// Such as "win in 7", counting both sides' stones.
std::string to_string(Proof proof);

// --game if it is given; otherwise the game that the players imply, or else Gomoku.
Rules choose_rules(const Options& options, std::span<const PlayerSpec> players);

Equipment equipment(const Options& options, double default_milliseconds);

// Applies --game, --seed, --generations and each --set.
void apply_flags(Config& config, const Options& options);

// How the user starts this program, for hints about what to type next.
std::string program_name();

}  // namespace tengen
