#include "trainer/run_directory.h"

#include <algorithm>
#include <bit>

#include "model/tensor_file.h"
#include "support/files.h"
#include "support/text.h"
#include "trainer/config_file.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kConfigHeading = "# The settings of this Tengen run.\n";
constexpr std::size_t kMaxMetricsBytes = 1024 * kMebibyte;
constexpr std::size_t kMaxRatingBytes = 16 * kMebibyte;

}  // namespace

fs::path GenerationFiles::operator[](int generation) const {
  return folder_ / fmt::format("{:06}{}", generation, extension_);
}

std::vector<int> GenerationFiles::generations() const {
  std::vector<int> found;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    const std::optional<int> number = to_number<int>(entry.path().stem().string());
    if (number && entry.path() == (*this)[*number]) found.push_back(*number);
  }
  std::ranges::sort(found);
  return found;
}

bool RunDirectory::holds_run() const {
  if (!fs::exists(path_)) return false;
  if (!states().generations().empty() ||
      (fs::exists(config_file()) && read_config(config_file()).yaml.starts_with(kConfigHeading))) {
    return true;
  }
  const auto is_leftover = [&](const fs::directory_entry& entry) {
    return entry.path() == lock_file() || entry.path() == scratch_path(config_file());
  };
  if (fs::is_directory(path_) && std::ranges::all_of(fs::directory_iterator(path_), is_leftover))
    return false;
  throw InputError("{} exists and is not a run; choose another directory with --out",
                   path_.string());
}

Config RunDirectory::load_config() const {
  Config config;
  apply_config(config, read_config(config_file()));
  return config;
}

RunState RunDirectory::load_state(int generation) const {
  const fs::path file = states()[generation];
  const std::string bytes = read_file(file, kMaxTensorFileBytes);
  return at_place(file.string(), [&] { return decode_state(bytes); });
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

std::vector<Metrics> RunDirectory::load_metrics(int skipped) const {
  const std::string text = read_metrics();
  std::vector<Metrics> history;
  for (int number = 0; const std::string_view line : split(text, "\r\n")) {
    if (++number <= skipped) continue;
    history.push_back(at_place(fmt::format("{}:{}", metrics_file().string(), number),
                               [&] { return parse_metrics(line); }));
  }
  return history;
}

bool is_stepping_stone(int generation, const Config& config) {
  const RatingSettings& rating = config.rating;
  return rating.games > 0 && (rating.every > 0 || rating.time_share > 0) && generation > 1 &&
         generation < config.keep_every && std::has_single_bit(static_cast<unsigned>(generation));
}

std::string run_config_text(const Config& config) {
  return std::string(kConfigHeading) + to_yaml(config);
}

}  // namespace tengen
