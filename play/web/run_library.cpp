#include "play/web/run_library.h"

#include <algorithm>

#include "play/web/guards.h"
#include "support/text.h"

namespace tengen::web {
namespace {

namespace fs = std::filesystem;

constexpr int kNotFound = 404;

}  // namespace

// The appended dot takes away any slash at the end.
RunLibrary::RunLibrary(const fs::path& folder)
    : folder_((fs::absolute(folder) / ".").lexically_normal().parent_path()) {}

bool RunLibrary::is_inside(const fs::path& path) const {
  std::error_code missing;
  const fs::path root = fs::canonical(folder_, missing);
  const fs::path real = missing ? fs::path() : fs::canonical(path, missing);
  return !missing && std::ranges::mismatch(root, real).in1 == root.end();
}

fs::path RunLibrary::checked(const fs::path& file) const {
  if (is_inside(file)) return file;
  throw Refusal(kNotFound, fmt::format("the run has no {}", quote(file.filename().string())));
}

std::vector<fs::path> RunLibrary::run_paths() const {
  const auto is_run = [&](const fs::path& path) {
    return is_inside(RunDirectory(path).config_file()) && is_inside(path / kLatestNetName);
  };
  if (is_run(folder_)) return {folder_};
  std::vector<fs::path> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (is_run(entry.path())) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

RunDirectory RunLibrary::find(std::string_view run) const {
  for (const fs::path& path : run_paths()) {
    if (path.filename().string() == run) return RunDirectory(path);
  }
  throw Refusal(kNotFound, fmt::format("there is no run named {}", quote(run)));
}

Json RunLibrary::list() const {
  Json runs = Json::array();
  for (const fs::path& path : run_paths()) {
    Json run = {{"name", path.filename().string()}};
    // One damaged run should not hide the others.
    try {
      const RunDirectory directory(path);
      const Config config = directory.load_config();
      run.update(Json{{"game", to_string(config.game)},
                      {"net", to_string(config.net)},
                      {"generations", config.generations},
                      {"checkpoints", directory.nets().generations()},
                      {"game_files", directory.games().generations()}});
    } catch (const InputError& error) {
      run["error"] = error.what();
    }
    runs.push_back(run);
  }
  return {{"runs", runs}};
}

Json RunLibrary::metrics(std::string_view run, int after) const {
  const RunDirectory directory = find(run);
  Json lines = Json::array();
  if (is_inside(directory.metrics_file())) {
    for (const Metrics& line : directory.load_metrics(after))
      lines.push_back(Json::parse(to_json(line)));
  }
  return {{"metrics", lines}};
}

Json RunLibrary::games(std::string_view run, int generation) const {
  const GameFile stored = load_games(checked(find(run).games()[generation]));
  Json games = Json::array();
  for (const GameRecord& game : stored.games) {
    if (std::ssize(games) == kMaxGamesInRecord) break;
    games.push_back(record_json(stored.record(game)));
  }
  return {{"games", games}};
}

fs::path RunLibrary::net_file(std::string_view run, std::optional<int> generation) const {
  const RunDirectory directory = find(run);
  return checked(generation ? directory.nets()[*generation] : directory.latest_net());
}

}  // namespace tengen::web
