#include "play/web/run_library.h"

#include <algorithm>
#include <set>

#include "compare/comparison.h"
#include "play/web/guards.h"
#include "support/text.h"
#include "trainer/rating_curve.h"
#include "trainer/recovery.h"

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
    if (!is_inside(comparison_file(entry.path()))) continue;
    for (const fs::directory_entry& inner : fs::directory_iterator(entry.path(), missing)) {
      if (is_run(inner.path())) paths.push_back(inner.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::string RunLibrary::name_of(const fs::path& run) const {
  return (run == folder_ ? run.filename() : run.lexically_relative(folder_)).generic_string();
}

std::map<fs::path, std::string> RunLibrary::variants_of(std::span<const fs::path> runs) const {
  std::set<fs::path> folders;
  for (const fs::path& run : runs) folders.insert(run.parent_path());
  std::map<fs::path, std::string> labels;
  for (const fs::path& folder : folders) {
    if (!is_inside(comparison_file(folder))) continue;
    const std::string prefix = folder == folder_ ? "" : name_of(folder) + ": ";
    try {
      for (const Variant& variant : load_comparison(folder).variants) {
        for (const std::string& run : variant.runs) labels[folder / run] = prefix + variant.label();
      }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): its runs are then listed alone.
    }
  }
  return labels;
}

RunDirectory RunLibrary::find(std::string_view run) const {
  for (const fs::path& path : run_paths()) {
    if (name_of(path) == run) return RunDirectory(path);
  }
  throw Refusal(kNotFound, fmt::format("there is no run named {}", quote(run)));
}

Json RunLibrary::list() const {
  Json runs = Json::array();
  const std::vector<fs::path> paths = run_paths();
  const std::map<fs::path, std::string> variants = variants_of(paths);
  for (const fs::path& path : paths) {
    Json run = {{"name", name_of(path)}};
    if (variants.contains(path)) run["variant"] = variants.at(path);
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

Json RunLibrary::ratings(std::string_view run) const {
  const RunDirectory directory = find(run);
  for (const int generation : directory.ratings().generations())
    checked(directory.ratings()[generation]);
  return {{"ratings",
           curve_json(RatingCurve(rating_results(directory, [](const std::string&) {})).points)}};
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
