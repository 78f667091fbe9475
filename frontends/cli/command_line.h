// The command line, parsed. Each command reads the fields that it has flags for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tengen {

struct Options {
  int (*command)(const Options&) = nullptr;

  std::optional<std::string> game;
  std::optional<std::uint64_t> seed;
  std::optional<double> milliseconds;
  // What --threads says, and that or else the number of cores.
  std::optional<int> given_threads;
  int threads = 1;
  std::string device = "cpu";
  bool json = false;

  // train, bench; several others have `out` too
  std::optional<std::string> config;
  std::vector<std::string> assignments;
  std::optional<std::string> out;
  std::optional<int> generations;
  std::optional<double> minutes;
  std::optional<std::string> init;
  std::optional<std::string> games_from;
  std::vector<std::string> parts;
  double seconds = 5;
  bool lockstep = false;

  // compare, tune
  std::vector<std::string> varied;
  int seeds = 3;

  // settings
  bool of_players = false;

  // eval; and play, whose `players` are a player, a saved game, or both
  std::vector<std::string> players;
  std::optional<int> games;
  std::optional<int> pool;
  std::optional<int> draw_after;
  std::optional<std::string> openings;
  std::optional<std::string> opening_rule;
  std::optional<std::string> save;
  bool checkpoints = false;
  bool sprt = false;
  std::optional<double> elo0;
  std::optional<double> elo1;
  std::optional<double> alpha;
  std::optional<double> beta;

  // openings
  int count = 1000;

  // play, engine, analyze, tune
  std::optional<std::string> player;
  std::optional<std::string> black;
  std::optional<std::string> white;
  std::optional<std::string> clock;
  std::optional<std::string> protocol;
  std::string exclude;
  std::string only;
  int lines = 1;
  std::optional<int> at;
  bool ponder = false;
  bool review = false;
  bool plain = false;

  // serve
  std::string runs = "runs";
  std::string host = "127.0.0.1";
  int port = 8015;

  // show, analyze, solve, convert
  std::optional<std::string> file;
  std::optional<std::string> moves;
  std::optional<std::string> chart;
  std::string encoding;
};

// Bad usage is an InputError. After --help or --version there is no command.
Options parse_options(int argc, char** argv);

}  // namespace tengen
