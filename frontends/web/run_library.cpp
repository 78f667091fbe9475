#include "frontends/web/run_library.h"

#include <algorithm>
#include <utility>

#include "arena/report.h"
#include "frontends/web/guards.h"
#include "support/file_lines.h"
#include "support/text.h"
#include "trainer/compare/comparison.h"
#include "trainer/compare/outcome_text.h"
#include "trainer/ratings/rating_curve.h"
#include "trainer/storage/metrics_outline.h"
#include "trainer/storage/recovery.h"

namespace tengen::web {
namespace {

namespace fs = std::filesystem;

constexpr int kNotFound = 404;
constexpr int kChartPoints = 150;

int generation_in(const Json& query, const char* key, const char* otherwise) {
  return at_place(key, [&] { return parse_number(text_in(query, key, otherwise), 0, INT32_MAX); });
}

Json lines_json(std::span<const Metrics> lines) {
  Json list = Json::array();
  for (const Metrics& line : lines) list.push_back(Json::parse(to_json(line)));
  return list;
}

// Returns the file's modification time as text that is only good for comparing.
std::string time_stamp(const fs::path& file) {
  std::error_code missing;
  return std::to_string(fs::last_write_time(file, missing).time_since_epoch().count());
}

// The untrained net is written once, so its time tells apart runs with the same name.
std::string creation_stamp(const RunDirectory& run) { return time_stamp(run.nets()[0]); }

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

std::set<fs::path> RunLibrary::comparisons_of(std::span<const fs::path> runs) const {
  std::set<fs::path> folders;
  for (const fs::path& run : runs) folders.insert(run.parent_path());
  std::erase_if(folders,
                [&](const fs::path& folder) { return !is_inside(comparison_file(folder)); });
  return folders;
}

std::map<fs::path, Json> RunLibrary::variants_of(std::span<const fs::path> runs) const {
  std::map<fs::path, Json> labels;
  for (const fs::path& folder : comparisons_of(runs)) {
    const std::string name = name_of(folder);
    const std::string prefix = folder == folder_ ? "" : name + ": ";
    try {
      for (const Variant& variant : load_comparison(folder).variants) {
        for (const std::string& run : variant.runs)
          labels[folder / run] = {{"variant", prefix + variant.label()}, {"comparison", name}};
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

RunLibrary::Summary RunLibrary::summary_of(const RunDirectory& run) const {
  Summary summary;
  for (const fs::path& file : {run.latest_net(), run.config_file(), run.metrics_file()}) {
    std::error_code missing;
    const fs::file_time_type time = fs::last_write_time(file, missing);
    if (missing) continue;
    const auto since_1970 = std::chrono::file_clock::to_sys(time).time_since_epoch();
    summary.stamp += fmt::format("{} {} ", since_1970.count(), fs::file_size(file, missing));
    summary.changed = std::chrono::duration<double>(since_1970).count();
  }
  const std::scoped_lock held(lock_);
  if (const auto known = summaries_.find(run.path());
      known != summaries_.end() && known->second.stamp == summary.stamp) {
    return known->second;
  }
  const Config config = run.load_config();
  summary.keep_every = config.keep_every;
  // The config has only the first shape, which is shown if the newest net is damaged.
  std::string net = to_string(config.net);
  damage_in([&] { net = describe(load_net(run.latest_net(), UserNets::Accepted)); });
  summary.settings = {
      {"game", to_string(config.game)}, {"net", net}, {"generations", config.generations}};
  summary.newest = lines_json(is_inside(run.metrics_file()) ? newest_metrics(run.metrics_file())
                                                            : std::vector<Metrics>());
  return summaries_[run.path()] = summary;
}

Json RunLibrary::entry_of(const RunDirectory& run) const {
  const Summary summary = summary_of(run);
  const std::vector<int> checkpoints = run.nets().generations();
  const std::string born = creation_stamp(run);
  for (const int generation : checkpoints) {
    if (generation % summary.keep_every != 0 && is_inside(run.nets()[generation]))
      held_.offer({run.path(), born, generation}, run.nets()[generation]);
  }
  Json entry = summary.settings;
  entry["checkpoints"] = checkpoints;
  entry["game_files"] = run.games().generations();
  return entry;
}

Json RunLibrary::list_each(const std::vector<fs::path>& paths,
                           const std::function<Json(const RunDirectory&)>& describe) const {
  Json runs = Json::array();
  const std::map<fs::path, Json> variants = variants_of(paths);
  for (const fs::path& path : paths) {
    Json run = {{"name", name_of(path)}};
    if (variants.contains(path)) run.update(variants.at(path));
    // One damaged run should not hide the others.
    try {
      run.update(describe(RunDirectory(path)));
    } catch (const InputError& error) {
      run["error"] = error.what();
    }
    runs.push_back(std::move(run));
  }
  held_.keep_only(paths);
  const std::scoped_lock held(lock_);
  std::erase_if(summaries_,
                [&](const auto& known) { return !std::ranges::binary_search(paths, known.first); });
  return {{"runs", std::move(runs)}};
}

Json RunLibrary::list_stored(const Json& /*query*/) const {
  return list_each(run_paths(), [&](const RunDirectory& run) { return entry_of(run); });
}

Json RunLibrary::list() const {
  return list_each(run_paths(), [&](const RunDirectory& run) {
    Json entry = entry_of(run);
    auto playable = entry["checkpoints"].get<std::set<int>>();
    const HeldNets::Generations held = held_.generations(run.path(), creation_stamp(run));
    playable.insert(held.played.begin(), held.played.end());
    entry["checkpoints"] = playable;
    std::vector<int> pruned;
    std::ranges::set_difference(held.offered, playable, std::back_inserter(pruned));
    entry["held"] = pruned;
    return entry;
  });
}

Json RunLibrary::overview(const Json& /*query*/) const {
  const std::vector<fs::path> paths = run_paths();
  Json json = list_each(paths, [&](const RunDirectory& run) {
    Summary summary = summary_of(run);
    summary.settings.update(Json{
        {"changed", summary.changed}, {"born", creation_stamp(run)}, {"newest", summary.newest}});
    return summary.settings;
  });
  json["comparisons"] = Json::array();
  for (const fs::path& folder : comparisons_of(paths)) {
    json["comparisons"].push_back(
        {{"name", name_of(folder)}, {"stamp", time_stamp(comparison_file(folder))}});
  }
  return json;
}

Json RunLibrary::comparison(const Json& query) const {
  const std::string name = text_in(query, "name");
  const std::set<fs::path> folders = comparisons_of(run_paths());
  const auto folder =
      std::ranges::find(folders, name, [&](const fs::path& each) { return name_of(each); });
  if (folder == folders.end())
    throw Refusal(kNotFound, fmt::format("there is no comparison named {}", quote(name)));
  const Comparison stored = load_comparison(*folder);
  std::vector<OutcomeRow> rows = outcome_of(stored);
  sort_best_first(rows);
  Json variants = Json::array();
  for (const OutcomeRow& row : rows) {
    Json variant = {{"label", row.variant.label()}, {"generations", row.generations}};
    add_rating(variant, "elo", row.rating.mean);
    variant["elo_text"] = point_or_bound(row.rating.mean);
    variant["interval_text"] = interval_text(row.rating.mean);
    variant["seeds_text"] = seeds_text(row);
    variants.push_back(std::move(variant));
  }
  return {{"games", rows.empty() ? 0 : games_in(stored.results)},
          {"variants", variants},
          {"notes", outcome_notes(rows)}};
}

Json RunLibrary::history(const Json& query) const {
  const std::string run = text_in(query, "run");
  const RunDirectory directory = find(run);
  MetricsOutline outline;
  if (is_inside(directory.metrics_file()))
    outline = outline_metrics(directory.metrics_file(), kChartPoints);
  Json entry = {{"name", run}};
  entry.update(entry_of(directory));
  entry["points"] = lines_json(outline.points);
  entry["rated"] = lines_json(outline.rated);
  return entry;
}

TextStream RunLibrary::metrics(const Json& query) const {
  const int after = generation_in(query, "after", "0");
  const fs::path file = find(text_in(query, "run")).metrics_file();
  return [file = is_inside(file) ? file : fs::path(), after](const auto& send) {
    constexpr std::size_t kPieceBytes = 1 << 16;
    std::string piece = R"({"metrics":[)";
    std::string_view comma;
    visit_lines(file, [&](std::string_view line) {
      if (peek_generation(line) <= after || !try_parse_metrics(line)) return true;
      piece.append(std::exchange(comma, ",")).append(trim(without_byte_order_mark(line)));
      return piece.size() < kPieceBytes || send(std::exchange(piece, {}));
    });
    send(piece + "]}\n");
  };
}

Json RunLibrary::ratings(const Json& query) const {
  const RunDirectory directory = find(text_in(query, "run"));
  for (const int generation : directory.ratings().generations())
    checked(directory.ratings()[generation]);
  return {{"ratings",
           curve_json(RatingCurve(rating_results(directory, [](const std::string&) {})).points)}};
}

Json RunLibrary::games(const Json& query) const {
  const int generation = generation_in(query, "generation", "");
  const GameFile stored = load_games(checked(find(text_in(query, "run")).games()[generation]));
  Json games = Json::array();
  for (const GameRecord& game : stored.games) {
    if (std::ssize(games) == kMaxGamesInRecord) break;
    games.push_back(record_json(stored.record(game)));
    games.back()["opening"] = game.opening_length();
  }
  return {{"games", games}};
}

NetSource RunLibrary::net(std::string_view run, std::optional<int> generation) const {
  const RunDirectory directory = find(run);
  const fs::path file = generation ? directory.nets()[*generation] : directory.latest_net();
  if (generation) {
    const Checkpoint checkpoint{directory.path(), creation_stamp(directory), *generation};
    if (auto held = held_.play(checkpoint, is_inside(file) ? file : fs::path())) return *held;
  }
  return {stamp_of(file, fs::last_write_time(checked(file))),
          [file] { return load_net(file, UserNets::Accepted); }};
}

}  // namespace tengen::web
