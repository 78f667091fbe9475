#include "frontends/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "arena/players/player_spec.h"
#include "frontends/cli/version.h"
#include "game/games/games.h"
#include "game/plugin/plugin.h"
#include "model/user_net.h"
#include "support/control_groups.h"
#include "support/parallel.h"
#include "support/suggestions.h"

namespace tengen {
namespace {

// Suggests what the user may have meant by an unknown command.
std::string advice_on_command(std::string_view word, std::span<const Subcommand> commands) {
  std::vector<Synonyms> synonyms = {{"review annotate", "analyze FILE --review"},
                                    {"version", "--version"}};
  std::vector<std::string> names;
  for (const Subcommand& command : commands) {
    synonyms.push_back({command.synonyms, command.name});
    names.emplace_back(command.name);
  }
  std::optional<std::string> meant = meant_by_synonym(word, synonyms);
  if (std::ranges::count(named_games(), lower_case(word), &NamedGame::name) > 0)
    meant = "play --game " + lower_case(word);
  if (!meant) meant = similar_word(word, names);
  return fmt::format("unknown command {}; {}--help lists them all", quote(word),
                     meant ? fmt::format("the nearest is '{}', and ", *meant) : "");
}

}  // namespace

struct CommandLine {
  CLI::App program{
      "Tengen trains and plays Gomoku, Renju, Caro, Connect6, Connect Four, Othello, Go\n"
      "and games of your own.",
      "tengen"};
  std::vector<std::string> arguments;
  Host host;
  CLI::App* command = nullptr;
  // Follows the command's help. CLI11 would reflow it if it were a footer.
  std::string examples_and_notes;

  // CLI11 takes the arguments in reverse order.
  void parse() { program.parse(std::vector(arguments.rbegin(), arguments.rend())); }
};

int run_subcommand(std::span<const Subcommand> commands, std::vector<std::string> arguments,
                   const Host& host) {
  // `help COMMAND` means `COMMAND --help`.
  if (!arguments.empty() && arguments.front() == "help") {
    std::erase(arguments, "help");
    arguments.emplace_back("--help");
  }
  CommandLine line;
  line.arguments = arguments;
  line.host = host;
  line.program.set_version_flag("--version", [] { return version_text(); });
  line.program.require_subcommand(0, 1);
  for (const Subcommand& command : commands)
    line.program.add_subcommand(std::string(command.name), std::string(command.help));
  line.program.footer(
      "Start with 'tengen train'. 'tengen COMMAND --help' shows a command's flags and examples.");
  try {
    for (const std::string& word : arguments) {
      if (word.starts_with('-')) continue;
      const auto chosen = std::ranges::find(commands, word, &Subcommand::name);
      if (chosen == commands.end() && word != arguments.front()) break;
      if (chosen == commands.end()) throw InputError("{}", advice_on_command(word, commands));
      line.command = line.program.get_subcommand(word);
      return chosen->run(line);
    }
    line.parse();
  } catch (const CLI::Success& request) {
    line.program.exit(request);
    if (request.get_name() == "CallForHelp") std::cout << line.examples_and_notes;
    return 0;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }
  throw InputError("a command is needed\n\n{}", line.program.help());
}

void Flags::parse(std::initializer_list<std::string_view> examples, std::string_view notes) {
  std::string& text = line_.examples_and_notes = "\nExamples:\n";
  for (const std::string_view example : examples)
    text += fmt::format("  {}\n",
                        trim(fmt::format("tengen {} {}", line_.command->get_name(), example)));
  if (!notes.empty()) text += fmt::format("\n{}", notes);
  line_.parse();
  common_.threads = common_.given_threads.value_or(usable_cores());
  common_.host = line_.host;
  if (common_.model && !loaded_model())
    throw InputError("--model needs the Python package's command: python -m tengen");
  if (common_.game && is_plugin(*common_.game)) load_plugin(*common_.game);
}

Flags& Flags::add(const std::string& name, const char* type, const char* help,
                  const std::function<void(const std::string&)>& set) {
  line_.command->add_option_function<std::string>(name, set, help)->type_name(type);
  return *this;
}

Flags& Flags::repeated(const std::string& name, std::vector<std::string>& values, const char* type,
                       const char* help) {
  line_.command->add_option(name, values, std::string(help))
      ->type_name(type)
      ->allow_extra_args(!name.starts_with('-'));
  return *this;
}

Flags& Flags::flag(const std::string& name, bool& value, const char* help) {
  line_.command->add_flag(name, value, std::string(help));
  return *this;
}

Flags& Flags::shared(std::initializer_list<Shared> flags) {
  const auto has = [&](Shared wanted) { return std::ranges::count(flags, wanted) > 0; };
  if (has(Shared::Openings))
    text("--openings", common_.openings, "KIND|FILE",
         "Start the games from balanced (the default), random (as on the ladder) or sharp "
         "openings, or from those in a file");
  if (has(Shared::OpeningRule))
    text("--opening-rule", common_.opening_rule, "RULE",
         "Use the opening rule swap2 or pro, or in Renju rif, soosyrv8 or taraguchi10");
  if (has(Shared::Seed))
    number("--seed", common_.seed, std::uint64_t{0}, UINT64_MAX, "Set the random seed");
  if (has(Shared::Game))
    text("--game", common_.game, "GAME",
         "Choose gomoku, standard, renju, caro, caro6, connect6, connect4, othello, go or "
         "tictactoe, with an "
         "optional size (gomoku:20); mnk:WxHxK; or plugin:PATH for a game of your own");
  if (has(Shared::Threads))
    number("--threads", common_.given_threads, 1, kMaxThreads,
           "Use this many threads (default: all cores)");
  if (has(Shared::Json)) flag("--json", common_.json, "Print the result as JSON");
  if (has(Shared::Device))
    text("--device", common_.device, "DEVICE", "Run nets on cpu (the default), cuda or cuda:N");
  if (has(Shared::Model))
    text("--model", common_.model, "FILE.py[:NAME]",
         "Load a net of your own from this Python file, to train it or to play it and its runs");
  return *this;
}

Flags& Flags::time_limit(const char* help) {
  return number("--ms", common_.milliseconds, 0.0, kMaxMilliseconds, help);
}

Flags& Flags::config(ConfigOptions& options) {
  return text("config", options.config, "", "A YAML file or a preset's name (default: gomoku)")
      .repeated("--set", options.assignments, "KEY=VALUE",
                "Change one setting; 'tengen settings' lists them")
      .shared({Shared::Device});
}

Flags& Flags::position(RecordOptions& options, const char* file_help) {
  return text("file", options.file, "", file_help)
      .text("--moves", options.moves, "LIST",
            "Take the position after these moves, such as h8i9j10; connect4 also takes columns, "
            "such as 4453");
}

}  // namespace tengen
