#include "trainer/storage/run_directory.h"

#include <algorithm>
#include <bit>

#include "support/file_lines.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kConfigHeading = "# The settings of this Tengen run.\n";
constexpr std::size_t kMaxMetricsBytes = 1024 * kMebibyte;
constexpr std::size_t kMaxRatingBytes = 16 * kMebibyte;

}  // namespace

std::string GenerationFiles::name_of(int generation) const {
  return fmt::format("{:06}{}", generation, extension_);
}

std::vector<int> GenerationFiles::generations() const {
  std::vector<int> found;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    const std::string name = entry.path().filename().string();
    const std::optional<int> number = to_number<int>(name.substr(0, name.find('.')));
    if (number && name == name_of(*number)) found.push_back(*number);
  }
  std::ranges::sort(found);
  return found;
}

bool RunDirectory::holds_run() const {
  if (!fs::exists(path_)) return false;
  if (!states().generations().empty() ||
      (fs::exists(config_file()) && is_run_config(read_config(config_file())))) {
    return true;
  }
  const auto refuse = [](const fs::path& file) {
    throw InputError("{} is not a run's, and would be overwritten; choose another --out",
                     file.string());
  };
  if (!fs::is_directory(path_)) refuse(path_);
  for (const fs::path& file : {config_file(), metrics_file(), latest_net(), student_net()}) {
    if (fs::exists(fs::symlink_status(file))) refuse(file);
  }
  for (const GenerationFiles& files : {states(), nets(), games(), ratings(), early_nets()}) {
    if (fs::exists(files.folder()) && !fs::is_directory(files.folder())) refuse(files.folder());
    for (const int generation : files.generations()) refuse(files[generation]);
  }
  return false;
}

Config RunDirectory::load_config() const {
  Config config;
  apply_config(config, read_config(config_file()));
  return config;
}

RunState RunDirectory::load_state(int generation) const {
  return load_run_state(states()[generation]);
}

RatingGames RunDirectory::load_rating(int generation) const {
  const fs::path file = ratings()[generation];
  const std::string text = read_file(file, kMaxRatingBytes);
  return at_place(file.string(), [&] {
    RatingGames games = decode_rating_games(text);
    for (const Pairing& pairing : games.results) {
      if (pairing.a > generation) throw InputError("it has results of a later generation");
    }
    return games;
  });
}

std::string RunDirectory::read_metrics() const {
  const std::string text =
      fs::exists(metrics_file()) ? read_file(metrics_file(), kMaxMetricsBytes) : "";
  return text.substr(0, text.rfind('\n') + 1);
}

std::vector<Metrics> RunDirectory::load_metrics() const {
  std::vector<Metrics> history;
  visit_lines(metrics_file(), [&](std::string_view line) {
    if (const std::optional<Metrics> metrics = try_parse_metrics(line)) history.push_back(*metrics);
    return true;
  });
  return history;
}

bool is_early_net(int generation, const Config& config) {
  const RatingSettings& rating = config.rating;
  return rating.games > 0 && (rating.every > 0 || rating.time_share > 0) && generation > 1 &&
         generation < config.keep_every && std::has_single_bit(static_cast<unsigned>(generation));
}

bool is_run_config(const ConfigText& text) { return text.yaml.starts_with(kConfigHeading); }

std::string run_config_text(const Config& config) {
  return std::string(kConfigHeading) + to_yaml(config);
}

}  // namespace tengen
