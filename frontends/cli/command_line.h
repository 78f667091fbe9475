// Parses the command line. Each command declares its own flags through `Flags`, which also has the
// flags that several commands share. Only command_line.cpp includes CLI11, which is slow to
// compile.
#pragma once

#include <cstdint>
#include <vector>

#include "frontends/cli/host.h"
#include "support/text.h"

namespace tengen {

// The program's arguments, before the chosen command has parsed them.
struct CommandLine;

struct Subcommand {
  std::string_view name;
  // Returns the program's exit status.
  int (*run)(CommandLine&);
  // Words that users may try instead of the name, in lower case and separated by spaces.
  std::string_view synonyms;
  std::string_view help;
};

// Runs the command that `arguments` name, and returns its exit status. Bad usage is an InputError.
int run_subcommand(std::span<const Subcommand> commands, std::vector<std::string> arguments,
                   const Host& host);

// The values of the shared flags. A command's own options extend one of these three structs.
struct CommonOptions {
  std::optional<std::string> game;
  std::optional<std::uint64_t> seed;
  std::optional<double> milliseconds;
  std::optional<std::string> openings;
  std::optional<std::string> opening_rule;
  std::optional<int> given_threads;
  // --threads if it is given, or else the number of cores.
  int threads = 1;
  std::string device = "cpu";
  // The Python package loads this model before the command starts.
  std::optional<std::string> model;
  bool json = false;
  Host host;
};

// The options of a command that takes a training config.
struct ConfigOptions : CommonOptions {
  std::optional<std::string> config;
  std::vector<std::string> assignments;
  std::optional<int> generations;
};

// The options of a command that reads games from a file or from --moves.
struct RecordOptions : CommonOptions {
  std::optional<std::string> file;
  std::optional<std::string> moves;
  std::string encoding;
};

inline constexpr int kMostGamesFlag = 1'000'000;
inline constexpr double kMostMinutesFlag = 1e7;

enum class Shared : std::uint8_t {
  Game,
  Seed,
  Openings,
  OpeningRule,
  Threads,
  Device,
  Model,
  Json
};

// Declares one command's flags. A name without dashes is a positional argument, and `type` is the
// placeholder that the help shows for the value.
class Flags {
 public:
  Flags(CommandLine& line, CommonOptions& common) : line_(line), common_(common) {}

  template <class Value>
  Flags& text(const std::string& name, Value& value, const char* type, const char* help) {
    return add(name, type, help, [&value](const std::string& given) { value = given; });
  }
  template <class Value, class Number>
  Flags& number(const std::string& name, Value& value, Number low, Number high, const char* help) {
    return add(name, "N", help, [=, &value](const std::string& given) {
      value = at_place(name, [&] { return parse_number(given, low, high); });
    });
  }
  Flags& repeated(const std::string& name, std::vector<std::string>& values, const char* type,
                  const char* help);
  Flags& flag(const std::string& name, bool& value, const char* help);

  Flags& shared(std::initializer_list<Shared> flags);
  // Declares --ms, whose meaning and default depend on the command.
  Flags& time_limit(const char* help);
  Flags& config(ConfigOptions& options);
  Flags& position(RecordOptions& options, const char* file_help);

  // Fills in the declared values, and loads the plugin that --game names. With --help it prints the
  // help, which ends with the examples and the notes, and the command does not run.
  void parse(std::initializer_list<std::string_view> examples, std::string_view notes = "");

 private:
  Flags& add(const std::string& name, const char* type, const char* help,
             const std::function<void(const std::string&)>& set);

  CommandLine& line_;
  CommonOptions& common_;
};

}  // namespace tengen
