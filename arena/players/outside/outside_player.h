// Makes a Player of an external engine, over the Gomocup protocol, the Connect6 protocol or GTP.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "search/player.h"

namespace tengen {

struct OutsideEngine {
  std::filesystem::path program;
  std::vector<std::string> arguments{};
  int threads = 1;
  // How long one turn may take before the engine counts as hung. By default that is three seconds
  // more than its time limit, or five minutes if it has none. On a clock, no more than is left.
  std::optional<double> timeout_milliseconds{};
  // Whether a Connect6 engine is to use its VCF search for forced wins.
  bool vcf = true;
};

// Returns the program's absolute path. A program that cannot be run is an InputError.
std::filesystem::path engine_program(const std::string& path);

// Rules that the protocol cannot state are an InputError. No program starts before the first game.
std::unique_ptr<Player> gomocup_player(const OutsideEngine& engine, const Rules& rules);
std::unique_ptr<Player> connect6_player(const OutsideEngine& engine, const Rules& rules);
std::unique_ptr<Player> gtp_player(const OutsideEngine& engine, const Rules& rules);

}  // namespace tengen
