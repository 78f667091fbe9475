#include "frontends/cli/command_line.h"

#include <CLI/CLI.hpp>

#include "arena/players/player_spec.h"
#include "arena/pool.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/unknown_command.h"
#include "frontends/cli/version.h"
#include "game/records/record_file.h"
#include "support/control_groups.h"
#include "support/parallel.h"
#include "support/text.h"
#include "trainer/config/config.h"

namespace tengen {
namespace {

// CLI11 breaks any line of these notes, or of an example, that is over 80 columns.
constexpr std::string_view kPlayersHelp = R"(
A PLAYER is NAME[,KEY=VALUE...]. NAME is a run's directory, a .safetensors
file, net (the shipped one), alphabeta, ladder, uct, greedy, random, perfect,
gomocup:PATH or connect6:PATH. Limits are ms=, nodes= and depth= for a turn,
and clock= with increment=, both in milliseconds, for a game. alphabeta has
level=1 to 5, and ladder 1 to 9. name= renames any player, args= holds a
program's arguments, and book= is a record file to play from.
'tengen settings --players' lists a net's search constants.
)";
constexpr std::string_view kPresetsHelp = R"(
The presets gomoku, standard, renju, caro, caro6 and connect6 take minutes;
with -strong after the name, an hour or more. With --init, long goes on from a
strong net. The others are connect4, own-game, gomoku-gpu, teacher-gpu,
student-gpu, tictactoe and alphazero.
To share a run among processes or machines, start it with mpiexec -n N.
)";

// Adds flags to one command.
class Command {
 public:
  Command(CLI::App& app, Options& options, const std::string& name, int (*run)(const Options&),
          const std::string& help)
      : command_(app.add_subcommand(name, help)), options_(options) {
    command_->callback([&options, run] { options.command = run; });
  }

  template <class Value>
  Command& text(const std::string& name, Value& value, const std::string& type,
                const std::string& help) {
    command_->add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(!name.starts_with('-'));
    return *this;
  }
  Command& optional_text(const std::string& name, std::optional<std::string>& value,
                         const std::string& type, const std::string& help) {
    command_
        ->add_option_function<std::string>(
            name, [&value](const std::string& given) { value = given; }, help)
        ->type_name(type);
    return *this;
  }
  template <class Value, class Number>
  Command& number(const std::string& name, Value& value, Number low, Number high,
                  const std::string& help) {
    const auto set = [=, &value](const std::string& given) {
      value = at_place(name, [&] { return parse_number(given, low, high); });
    };
    command_->add_option_function<std::string>(name, set, help)->type_name("N");
    return *this;
  }
  Command& flag(const std::string& name, bool& value, const std::string& help) {
    command_->add_flag(name, value, help);
    return *this;
  }

  Command& game() {
    return optional_text(
        "--game", options_.game, "GAME",
        "gomoku, standard, renju, caro, caro6, connect6, connect4 or tictactoe, "
        "with an optional size (gomoku:20); mnk:WxHxK; or plugin:PATH for a game of your own");
  }
  Command& json() { return flag("--json", options_.json, "Print the result as JSON"); }
  Command& threads(const std::string& help = "Threads to use (default: all cores)") {
    return number("--threads", options_.given_threads, 1, kMaxThreads, help);
  }
  Command& seed() {
    return number("--seed", options_.seed, std::uint64_t{0}, UINT64_MAX,
                  "Seed for all that is random");
  }
  Command& milliseconds(const std::string& help) {
    return number("--ms", options_.milliseconds, 0.0, kMaxMilliseconds, help);
  }
  Command& config() {
    return optional_text("config", options_.config, "",
                         "A YAML file or a preset's name (default: gomoku)")
        .text("--set", options_.assignments, "KEY=VALUE",
              "Change one setting; see the settings command")
        .device();
  }
  Command& openings() {
    return optional_text(
        "--openings", options_.openings, "KIND|FILE",
        "balanced (the default), random (the ladder's), sharp, or a file of openings");
  }
  Command& opening_rule() {
    return optional_text("--opening-rule", options_.opening_rule, "RULE",
                         "Begin under swap2, pro, or Renju's rif, soosyrv8 or taraguchi10");
  }
  Command& device() {
    return text("--device", options_.device, "DEVICE",
                "Where nets run: cpu (the default), cuda or cuda:N");
  }
  Command& position(const std::string& file_help) {
    return optional_text("file", options_.file, "", file_help)
        .optional_text(
            "--moves", options_.moves, "LIST",
            "Points in playing order, such as h8i9j10; in connect4 also columns, such as 4453");
  }

  void examples(std::initializer_list<std::string_view> lines, std::string_view notes = "") {
    std::string footer = "Examples:\n";
    for (const std::string_view line : lines)
      footer += fmt::format("  tengen {} {}\n", command_->get_name(), line);
    command_->footer(footer + std::string(notes));
  }

 private:
  CLI::App* command_;
  Options& options_;
};

void add_training_commands(CLI::App& app, Options& options) {
  Command(app, options, "train", run_train, "Start a training run, or go on with one")
      .config()
      .optional_text("--out", options.out, "DIR", "The run's directory (default: runs/NAME)")
      .number("--generations", options.generations, 0, kMostGenerations, "The run's total")
      .number("--minutes", options.minutes, 0.0, 1e7, "Stop this call after so long")
      .optional_text("--init", options.init, "NET", "Start a new run from this net")
      .optional_text("--games-from", options.games_from, "RUN",
                     "Learn from this run's stored games before playing any")
      .flag("--lockstep", options.lockstep,
            "For a program: print each generation as JSON, and go on after a line of input")
      .seed()
      .game()
      .threads()
      .json()
      .examples({"", "tictactoe", "gomoku-strong --minutes 60",
                 "--game renju --set search.simulations=200"},
                kPresetsHelp);
  Command(app, options, "settings", run_settings, "List the settings of a config")
      .flag("--players", options.of_players, "List the constants of a net's search instead")
      .examples({"", "--players"});
  Command(app, options, "check", run_check,
          "Play random games to find mistakes in a game of your own")
      .number("--games", options.games, 1, 1'000'000, "How many (default: 1000)")
      .seed()
      .game()
      .json()
      .examples({"--game plugin:build/libhex.so"});
  Command(app, options, "bench", run_bench, "Measure speed")
      .config()
      .text("--only", options.parts, "PART",
            "inference, selfplay, training, alphabeta or uct; plain, for untuned LibTorch; or "
            "signature, which changes when any search behaves differently")
      .number("--seconds", options.seconds, 0.01, 3600.0, "For each part (default: 5)")
      .optional_text("--net", options.init, "NET", "Use this net instead of random weights")
      .game()
      .threads()
      .json()
      .examples({"", "--only inference --set net.kind=resnet --threads 1"});
}

void add_measuring_commands(CLI::App& app, Options& options) {
  Command(app, options, "eval", run_eval,
          "Rate one player against the ladder, or play a match or a round robin")
      .text("players", options.players, "PLAYER", "One or more")
      .number(
          "--games", options.games, 1, 1'000'000,
          "For each pair of players (default: 100; on the ladder, a pool of 100 for each player)")
      .number("--pool", options.pool, 1, kMostPoolGames,
              "Play so many games in all, between the pairs that narrow the intervals most")
      .milliseconds("Time per turn for players with no limit of their own (default: 100)")
      .openings()
      .opening_rule()
      .number("--draw-after", options.draw_after, 1, kMaxPoints,
              "Call a game a draw once it has so many stones")
      .optional_text("--save", options.save, "FILE",
                     "Write the games to a .sgf, .lib, .psq or .txt file")
      .optional_text("--out", options.out, "DIR",
                     "Keep each game there as it ends; the same command resumes")
      .flag("--checkpoints", options.checkpoints, "Rate each saved net of one run")
      .flag("--sprt", options.sprt,
            "Stop a match once it is clear whether the first player is better")
      .number("--elo0", options.elo0, -1000.0, 1000.0,
              "With --sprt: the lead that counts as none (default: 0)")
      .number("--elo1", options.elo1, -1000.0, 1000.0,
              "With --sprt: the lead that counts as better (default: 20)")
      .number("--alpha", options.alpha, 1e-6, 0.5,
              "With --sprt: the chance of 'better' at a lead of --elo0 (default: 0.05)")
      .number("--beta", options.beta, 1e-6, 0.5,
              "With --sprt: the chance of 'not better' at a lead of --elo1 (default: 0.05)")
      .seed()
      .game()
      .threads()
      .json()
      .device()
      .examples({"runs/gomoku", "runs/gomoku alphabeta --games 200 --ms 50",
                 "net,nodes=800 greedy alphabeta,level=3", "runs/gomoku,nodes=400 --checkpoints",
                 "net,clock=10000 gomocup:./pbrain-other,clock=10000",
                 "gomocup:./new,name=new gomocup:./old,name=old --sprt --out test"},
                kPlayersHelp);
  Command(app, options, "compare", run_compare,
          "Train several settings with several seeds, and rate them in one pool")
      .config()
      .text("--vary", options.varied, "KEY=A,B...",
            "A setting and its values; with several, every combination is a variant")
      .number("--seeds", options.seeds, 1, 100, "Runs of each variant (default: 3)")
      .number("--minutes", options.minutes, 0.0, 1e7, "For each run")
      .number("--generations", options.generations, 0, kMostGenerations, "For each run")
      .number("--games", options.games, 1, 1'000'000, "In the pool, for each run (default: 200)")
      .milliseconds("Time per turn in the pool (default: rating.simulations instead)")
      .openings()
      .optional_text("--out", options.out, "DIR", "The folder for the runs and the results")
      .optional_text("--init", options.init, "NET", "Start every run from this net")
      .seed()
      .game()
      .threads()
      .json()
      .examples({"--vary learner.rate=0.01,0.04 --generations 40 --out runs/rate",
                 "renju --vary net.layers=2,4 --minutes 5 --out runs/depth"},
                "\nCtrl-C stops, and the same command goes on. So does one with more values,\n"
                "seeds, training or games.\n");
  Command(app, options, "tune", run_tune, "Tune a player's numeric options by self-play")
      .optional_text("player", options.player, "", "Whose options to start from")
      .text("--vary", options.varied, "KEY=LOW..HIGH",
            "An option and its range; repeat it for more")
      .number("--games", options.games, 1, 1'000'000,
              "In all; a fifth check the result against the start (default: 2000)")
      .milliseconds("Time per turn if the player has no limit of its own (default: 100)")
      .openings()
      .seed()
      .game()
      .threads()
      .json()
      .device()
      .examples({"net,nodes=200 --vary exploration=0.2..2 --vary sharpness=0.2..1.5"},
                kPlayersHelp);
  Command(app, options, "openings", run_openings, "Write a book of balanced openings")
      .optional_text("out", options.out, "", "The file to write, with a move list on each line")
      .number("--count", options.count, 1, kMostOpenings, "How many (default: 1000)")
      .optional_text(
          "--player", options.player, "PLAYER",
          "The judge; its limit is that of the deepest search (default: net,nodes=16000, "
          "or alphabeta or uct in a game without a shipped net)")
      .seed()
      .game()
      .threads()
      .json()
      .device()
      .examples({"book.txt --game gomoku:20 --count 500", "book.txt --player runs/mine,nodes=4000"},
                kPlayersHelp);
}

void add_playing_commands(CLI::App& app, Options& options) {
  Command(app, options, "play", run_play, "Play in the terminal")
      .text("player", options.players, "PLAYER|FILE",
            "Your opponent: a player, or beginner, easy, medium, hard, expert or full (default: "
            "net). "
            "A record file resumes its last game")
      .optional_text("--black", options.black, "PLAYER",
                     "Who plays Black, and starts; human is you")
      .optional_text("--white", options.white, "PLAYER", "Who plays White")
      .milliseconds("Time per turn for players with no limit of their own (default: 1000)")
      .optional_text("--moves", options.moves, "LIST", "Start after these moves")
      .opening_rule()
      .optional_text("--clock", options.clock, "M+S",
                     "Minutes for each side's game, and seconds added after each turn, as in 5+3")
      .optional_text("--save", options.save, "FILE",
                     "Write the games to this record file on leaving")
      .flag("--plain", options.plain, "A line-by-line dialogue, as through a pipe")
      .seed()
      .game()
      .threads()
      .device()
      .examples({"medium", "--black runs/gomoku", "alphabeta,level=2 --game connect6",
                 "expert --opening-rule taraguchi10 --clock 10+5", "game.sgf --save game.sgf"},
                kPlayersHelp);
  Command(app, options, "serve", run_serve, "Play, analyse and watch runs in a browser")
      .text("--runs", options.runs, "DIR", "The folder of runs to show (default: runs)")
      .number("--port", options.port, 0, 65535, "0 takes any free one (default: 8015)")
      .text("--host", options.host, "ADDRESS",
            "Where to listen (default: 127.0.0.1, which only this machine can reach)")
      .optional_text("--game", options.game, "GAME",
                     "The game to begin with; plugin:PATH adds one of your own")
      .threads()
      .json()
      .device()
      .examples({"", "--runs experiments --port 9000"});
  Command(app, options, "engine", run_engine, "Be an engine on standard input and output")
      .optional_text("player", options.player, "", "Who plays (default: net)")
      .optional_text("--protocol", options.protocol, "NAME", "gomocup (the default) or connect6")
      .flag("--ponder", options.ponder, "Think on the opponent's time too")
      .milliseconds("Time per turn until the manager sets a limit (default: 1000)")
      .game()
      .threads("Threads to think on until the manager says (default: 1)")
      .device()
      .examples({"runs/gomoku", "--protocol connect6 --ms 500"}, kPlayersHelp);
}

void add_record_commands(CLI::App& app, Options& options) {
  Command(app, options, "show", run_show, "Draw a position, or describe a net or a run")
      .position("A record, a net or a run's directory")
      .optional_text("--chart", options.chart, "FILE",
                     "Draw the learning curves of a run or a comparison in this .svg file")
      .game()
      .json()
      .examples({"--moves h8i9j10", "game.psq --game renju", "runs/gomoku",
                 "runs/gomoku --chart curves.svg"});
  Command(app, options, "convert", run_convert,
          "Convert any record to .sgf, .lib, .psq or .txt, a run's games to NumPy's .npz, or its "
          "metrics to .csv")
      .optional_text("in", options.file, "",
                     "A record file, a run's directory, or one of its .games files")
      .optional_text("out", options.out, "", "The file to write; its extension chooses the format")
      .text("--encoding", options.encoding, "NAME",
            "Of the record's text, such as CP1251 or Shift_JIS, if it states none or a wrong one; "
            "a .lib is written in it")
      .game()
      .json()
      .examples({"game.psq game.sgf --game renju", "runs/gomoku selfplay.txt",
                 "runs/gomoku positions.npz", "runs/gomoku metrics.csv"});
  Command(app, options, "export", run_export, "Write a net as an ONNX model")
      .optional_text("net", options.player, "", "A .safetensors file, a run's directory, or net")
      .optional_text("out", options.out, "", "The .onnx file to write")
      .game()
      .json()
      .examples({"runs/gomoku gomoku.onnx", "net renju.onnx --game renju"});
  Command(app, options, "analyze", run_analyze, "Find the best turn, or review a game")
      .position("A record file, or a test whose lines end in a result and the right moves")
      .optional_text("--player", options.player, "PLAYER", "Who analyses (default: net)")
      .text("--exclude", options.exclude, "LIST", "Points that the turn may not use")
      .text("--only", options.only, "LIST", "The only points to try for its first stone")
      .number("--lines", options.lines, 1, kMostLines,
              "Give so many of the best moves the same share of the search (MultiPV)")
      .number("--at", options.at, 0, Tree::kMostParts, "Take the position after so many moves")
      .flag("--review", options.review,
            "Give the win chance after every move, and mark the mistakes")
      .optional_text("--save", options.save, "FILE",
                     "With --review: write the annotated games to a .sgf or .lib file")
      .milliseconds("Time per position (default: 1000, or 200 in a review)")
      .seed()
      .game()
      .threads()
      .json()
      .device()
      .examples(
          {"--moves h8i9j10", "--moves h8i9 --lines 3 --exclude i8", "game.sgf --at 12",
           "game.sgf --review --save reviewed.sgf", "--game tictactoe --moves b2 --player perfect",
           "test.tsv --game connect4 --player net,nodes=600"},
          kPlayersHelp);
  Command(app, options, "solve", run_solve, "Prove the result for the side to move")
      .position("A record file, with any number of positions")
      .milliseconds("Time per position (default: 10000)")
      .game()
      .threads()
      .json()
      .examples({"--moves h8a1i8a2h9a4i9c1", "puzzles.txt --game renju --ms 100",
                 "--game mnk:4x4x4 --moves ''"});
}

}  // namespace

Options parse_options(int argc, char** argv) {
  Options options;
  CLI::App app(
      "Self-play training for Gomoku, Renju, Caro, Connect6, Connect Four and games of your own.",
      "tengen");
  app.set_version_flag("--version", [] { return version_text(); });
  app.footer(
      "Start with 'tengen train'. 'tengen COMMAND --help' has each command's flags and examples.");
  app.require_subcommand(0, 1);
  add_training_commands(app, options);
  add_measuring_commands(app, options);
  add_playing_commands(app, options);
  add_record_commands(app, options);

  std::vector<std::string> names;
  for (const CLI::App* const command : app.get_subcommands({}))
    names.push_back(command->get_name());
  std::vector<std::string> words(argv + 1, argv + argc);
  // `help COMMAND` is `COMMAND --help`.
  if (!words.empty() && words.front() == "help") {
    std::erase(words, "help");
    words.emplace_back("--help");
  }
  if (!words.empty() && !words.front().starts_with('-') &&
      std::ranges::count(names, words.front()) == 0)
    throw InputError("{}", advice_on_command(words.front(), names));
  try {
    // CLI11 takes them from the back.
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    options.command = nullptr;
    return options;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }
  if (options.command == nullptr) throw InputError("a command is needed\n\n{}", app.help());
  options.threads = options.given_threads.value_or(usable_cores());
  return options;
}

}  // namespace tengen
