#include "trainer/storage/recovery.h"

#include <fmt/ranges.h>

#include <ranges>

#include "game/plugin/plugin.h"
#include "support/files.h"
#include "support/text.h"
#include "trainer/config/config_file.h"

namespace tengen {
namespace {

// The comments are the settings' help, which differs between releases. Their `#` marks stay.
std::string without_help(std::string_view yaml) {
  std::string text;
  for (std::size_t mark = 0; (mark = yaml.find("  #")) != std::string_view::npos;) {
    text += yaml.substr(0, mark + 3);
    yaml.remove_prefix(std::min(yaml.find('\n', mark), yaml.size()));
  }
  return text.append(yaml);
}

// Whether `text` stops before the end of `whole`. It may lack lines, as an earlier release's file
// lacks the newer settings.
bool is_cut_short(std::string_view text, std::string_view whole) {
  while (!text.empty()) {
    const std::size_t end = whole.find('\n');
    if (end == std::string_view::npos) return false;
    const std::string_view line = whole.substr(0, end + 1);
    if (line.starts_with(text) && line != text) return true;
    if (text.starts_with(line)) text.remove_prefix(line.size());
    whole.remove_prefix(line.size());
  }
  return !whole.empty();
}

}  // namespace

std::optional<std::string> damage_in(const std::function<void()>& load) {
  try {
    load();
    return std::nullopt;
  } catch (const NewerFormat&) {
    throw;
  } catch (const MissingPlugin&) {
    throw;
  } catch (const Unreadable&) {
    throw;
  } catch (const InputError& error) {
    return error.what();
  }
}

std::optional<Config> stored_config(const RunDirectory& directory, const Notify& notify) {
  if (!directory.holds_run()) return std::nullopt;
  const std::optional<RunState> state = last_intact_state(directory, [](const std::string&) {});
  if (!state) return directory.load_config();
  // People may edit this file, so it has no checksum.
  const std::filesystem::path file = directory.config_file();
  const std::string text =
      std::filesystem::exists(file) ? without_help(read_config(file).yaml) : "";
  const std::string written = without_help(run_config_text(state->config));
  if (!is_cut_short(text, written)) return directory.load_config();
  notify(fmt::format("{} is missing or cut short; using the settings of generation {}",
                     file.string(), state->metrics.generation));
  return state->config;
}

std::optional<RunState> last_intact_state(const RunDirectory& directory, const Notify& notify) {
  const GenerationFiles states = directory.states();
  const std::vector<int> generations = states.generations();
  const std::vector<int> nets = directory.nets().generations();
  if (generations.empty() && nets.empty() && directory.games().generations().empty() &&
      !std::filesystem::exists(directory.latest_net()) && directory.read_metrics().empty()) {
    return std::nullopt;
  }
  std::vector<std::string> faults;
  // A net is written after its state.
  if (generations.empty()) {
    faults.push_back(states.folder().string() + " is missing or empty");
  } else if (!nets.empty() && nets.back() > generations.back()) {
    faults.push_back(states[nets.back()].string() + " is missing");
  }

  std::optional<RunState> best;
  for (const int generation : generations | std::views::reverse) {
    // Rolling back deletes the later files, so a run never rolls back by more than one generation.
    if (!nets.empty() && generation < nets.back() - 1) break;
    std::optional<RunState> state;
    const std::optional<std::string> fault = damage_in([&] {
      state = directory.load_state(generation);
      if (generation > 0) load_games(directory.games()[generation]);
    });
    if (!fault || !best) best = std::move(state);
    if (!fault) break;
    faults.push_back(*fault);
  }
  if (!best) {
    throw InputError("{}, so this run cannot resume; start another from its net with --init",
                     fmt::join(faults, "; "));
  }
  if (!faults.empty()) {
    notify(fmt::format("{}; continuing from generation {}, the last intact one",
                       fmt::join(faults, "; "), best->metrics.generation));
  }
  return best;
}

std::vector<GameRecord> intact_games(const RunDirectory& directory, int generation,
                                     const Notify& notify) {
  std::vector<GameRecord> games;
  if (const auto fault =
          damage_in([&] { games = load_games(directory.games()[generation]).games; }))
    notify(*fault + "; continuing without these games");
  return games;
}

std::vector<RatingGames> intact_ratings(const RunDirectory& directory, const Notify& notify) {
  std::vector<RatingGames> ratings;
  for (const int generation : directory.ratings().generations()) {
    if (const auto fault = damage_in([&] { ratings.push_back(directory.load_rating(generation)); }))
      notify(*fault + "; continuing without these results");
  }
  return ratings;
}

std::vector<Pairing> rating_results(const RunDirectory& directory, const Notify& notify) {
  const std::vector<RatingGames> ratings = intact_ratings(directory, notify);
  return results_with(ratings.empty() ? 0 : ratings.back().simulations, ratings);
}

std::string intact_metrics(const RunDirectory& directory, int generation, const Notify& notify) {
  const std::string text = directory.read_metrics();
  std::string kept;
  int last = 0;
  bool has_lost_lines = false;
  for (const std::string_view line : split(text, "\r\n")) {
    int number = 0;
    try {
      number = parse_metrics(line).generation;
    } catch (const InputError&) {
      // Even a newer version is damage here, since the run's state is of a known one.
      has_lost_lines = true;
    }
    if (number < 1 || number >= generation) continue;
    kept.append(line).push_back('\n');
    last = number;
  }
  if (has_lost_lines || last < generation - 1) {
    notify(directory.metrics_file().string() +
           " is damaged or cut short; continuing with the lines that are intact");
  }
  return kept;
}

}  // namespace tengen
