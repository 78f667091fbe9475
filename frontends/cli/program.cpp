#include "frontends/cli/program.h"

#include <array>
#include <iostream>
#include <sstream>

#include "frontends/cli/commands.h"

namespace tengen {
namespace {

constexpr auto kCommands = std::to_array<Subcommand>({
    {"train", run_train, "resume continue run start selfplay self_play learn fit",
     "Start or resume a training run"},
    {"settings", run_settings, "config configs options", "List the settings of a training config"},
    {"check", run_check, "", "Play random games to find mistakes in a game of your own"},
    {"bench", run_bench, "", "Measure the speed of inference, self-play, training and search"},
    {"eval", run_eval, "match rate rating elo tournament arena pit sprt test",
     "Rate one player against the ladder, or play a match or a round robin"},
    {"compare", run_compare, "",
     "Train variants of a config with several seeds, and rate them against each other"},
    {"tune", run_tune, "", "Tune a player's numeric options by self-play"},
    {"openings", run_openings, "book", "Write a book of balanced openings"},
    {"play", run_play, "", "Play in the terminal"},
    {"serve", run_serve, "web gui ui browser server dashboard",
     "Play, analyse and watch runs in a browser"},
    {"engine", run_engine, "gomocup gtp pbrain",
     "Run as a Gomocup, Connect6 or GTP engine on standard input and output"},
    {"show", run_show, "info status view print plot",
     "Draw a position, or describe a net or a run"},
    {"convert", run_convert, "import",
     "Convert a game record to .sgf, .lib, .psq or .txt, a run's games to NumPy's .npz, or its "
     "metrics to .csv"},
    {"export", run_export, "onnx", "Write a net as an ONNX model"},
    {"analyze", run_analyze, "hint best", "Find the best move, or review a game"},
    {"solve", run_solve, "prove vcf vct",
     "Prove the result for the side to move, as by VCF or VCT"},
});

}  // namespace

int run_program(std::vector<std::string> arguments, const Host& host) {
  const int status = run_subcommand(kCommands, std::move(arguments), host);
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return status;
}

int report_failure(const std::exception& error) {
  if (dynamic_cast<const InputError*>(&error) != nullptr) {
    std::istringstream message(std::string("tengen: ") + error.what());
    for (std::string line; std::getline(message, line);) std::cerr << printable(line) << '\n';
    return 2;
  }
  // LibTorch's messages end with a stack trace.
  const std::string_view message = error.what();
  std::cerr << "tengen: " << message.substr(0, message.find('\n')) << '\n';
  return 1;
}

}  // namespace tengen
