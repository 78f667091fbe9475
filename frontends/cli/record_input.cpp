#include "frontends/cli/record_input.h"

#include <iostream>
#include <set>

#include "game/records/move_lists.h"
#include "game/records/record_file.h"
#include "game/records/texts.h"
#include "support/error.h"
#include "support/text.h"
#include "trainer/storage/run_directory.h"

namespace tengen {
namespace {

void read_selfplay(const std::filesystem::path& file, const RecordVisitor& visit) {
  const GameFile stored = load_games(file);
  for (const GameRecord& game : stored.games) visit(stored.record(game));
}

}  // namespace

std::vector<std::filesystem::path> selfplay_files(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> paths;
  if (path != "-" && std::filesystem::is_directory(path)) {
    // The path may also be the run's games/ directory.
    const bool is_run = std::filesystem::exists(RunDirectory(path).games().folder());
    const GenerationFiles files = RunDirectory(is_run ? path : path / "..").games();
    for (const int generation : files.generations()) paths.push_back(files[generation]);
    if (paths.empty())
      throw InputError("{} is a directory, but not a run with games", path.string());
  } else if (path.extension() == ".games") {
    paths.push_back(path);
  }
  return paths;
}

void for_each_input(const RecordOptions& options, const std::optional<Rules>& implied,
                    const RecordVisitor& visit) {
  if (options.file.has_value() == options.moves.has_value()) {
    throw InputError("give either a FILE or --moves LIST, as in --moves h8i9j10");
  }
  GameChoice choice =
      options.game ? GameChoice::parse(*options.game) : GameChoice{implied.value_or(Rules())};
  choice.encoding = options.encoding;
  if (!choice.encoding.empty()) at_place("--encoding", [&] { check_encoding(choice.encoding); });
  std::set<std::string> assumed;
  int number = 0;
  const RecordVisitor announcing = [&](const Record& record) {
    const std::string game = to_string(record.position.rules());
    ++number;
    for (const std::string& assumption : record.assumptions) {
      if (assumed.insert(assumption).second) std::cerr << assumption << '\n';
    }
    if (record.unclaimed_foul > 0) {
      std::cerr << fmt::format(
          "Game {}: move {} is forbidden to Black, but the game continues as if White had not "
          "claimed it.\n",
          number, record.unclaimed_foul);
    }
    if (record.rules_assumed && options.file && assumed.insert(game).second) {
      std::cerr << fmt::format(
          "{} {}, so {} is assumed; --game chooses others.\n",
          options.file == "-" ? "The input" : printable(*options.file),
          record.fact("RU").empty() ? "does not state its rules" : "states unknown rules", game);
    }
    visit(record);
  };

  const std::filesystem::path path = options.file.value_or("");
  if (options.moves) {
    announcing(parse_move_list(*options.moves, choice));
  } else if (const auto files = selfplay_files(path); !files.empty()) {
    for (const std::filesystem::path& file : files) read_selfplay(file, visit);
  } else {
    read_records(path, choice, announcing);
  }
}

}  // namespace tengen
