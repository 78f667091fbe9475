#include "arena/tuner.h"

#include <algorithm>

#include "arena/players/ineffective_options.h"
#include "search/mcts/constants.h"
#include "support/text.h"

namespace tengen {
namespace {

// This many trials are played at once, whatever the threads, so that the result is repeatable.
constexpr int kTrialsPerRound = 8;

TunedOption parse_range(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..", equals);
  if (dots == std::string_view::npos)
    throw InputError("it is not KEY=LOW..HIGH, as in exploration=0.5..3");
  const auto end = [](std::string_view number) { return parse_number(number, -1e12, 1e12); };
  TunedOption option{lower_case(trim(text.substr(0, equals))),
                     end(text.substr(equals + 1, dots - equals - 1)), end(text.substr(dots + 2))};
  if (option.low >= option.high) throw InputError("LOW must be less than HIGH");
  option.is_whole = takes_whole_numbers(option.key);
  return option;
}

// Returns nothing if the player has no number for this key.
std::optional<double> value_in(const PlayerSpec& player, const std::string& key,
                               const Rules& rules) {
  if (player.options.contains(key)) return to_number<double>(player.options.at(key));
  const SearchConstant* const constant = find_search_constant(key);
  if (constant == nullptr) return std::nullopt;
  return constant->get(playing_settings(net_of(player, rules), player, {}));
}

// All the trials' players have one net, which is then prepared once.
PlayerContext sharing_one_net(PlayerContext context) {
  const auto shared = std::make_shared<std::pair<std::once_flag, EvaluatorFactory>>();
  context.prepare_net = [shared, prepare = context.prepare_net](const Net& net,
                                                                Precision precision) {
    std::call_once(shared->first, [&] { shared->second = prepare(net, precision); });
    return shared->second;
  };
  return context;
}

}  // namespace

std::string TunedOption::value_at(double coordinate) const {
  const double value =
      low > 0 ? low * std::pow(high / low, coordinate) : std::lerp(low, high, coordinate);
  if (is_whole) return std::to_string(std::llround(value));
  // Digits below a thousandth of the range, or of the value, would be noise.
  const double unit = low > 0 ? std::min(value, high - low) : high - low;
  const double scale = std::pow(10.0, 2 - std::floor(std::log10(unit)));
  return fmt::format("{:.12g}", std::clamp(std::round(value * scale) / scale + 0.0, low, high));
}

double TunedOption::coordinate_of(double value) const {
  value = std::clamp(value, low, high);
  return low > 0 ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Tuner::Tuner(PlayerSpec player, std::span<const std::string> ranges, const Rules& rules,
             const PlayerContext& context)
    : player_(std::move(player)), rules_(rules), context_(sharing_one_net(context)) {
  entrant(player_);
  for (const std::string& range : ranges) {
    at_place("--vary " + quote(range), [&] {
      const TunedOption option = parse_range(range);
      if (std::ranges::count(options_, option.key, &TunedOption::key) > 0)
        throw InputError("{} is varied twice", quote(option.key));
      if (option.key == "name" || option.key == "args")
        throw InputError("{} is text, and not a number to tune", option.key);
      // The middle is tried too, because a switch accepts 0 and 1 but refuses that.
      for (const double coordinate : {0.0, 1.0, 0.5})
        entrant(with_options(player_, {{option.key, option.value_at(coordinate)}}));
      const std::optional<double> start = value_in(player_, option.key, rules);
      coordinates_.push_back(start ? option.coordinate_of(*start) : 0.5);
      options_.push_back(option);
    });
  }
  const PlayerSpec largest = player_at(std::vector(options_.size(), 1.0));
  for (const TunedOption& option : options_) {
    if (const auto reason = why_no_effect(largest, option.key, rules))
      throw InputError("--vary: {} has no effect here: {}", option.key, *reason);
  }
}

PlayerSpec Tuner::player_at(std::span<const double> coordinates) const {
  std::map<std::string, std::string> values;
  for (std::size_t index = 0; index < options_.size(); ++index)
    values[options_[index].key] = options_[index].value_at(coordinates[index]);
  return with_options(player_, values);
}

PlayerSpec Tuner::tuned() const { return player_at(coordinates_); }

void Tuner::tune(const Tournament& match, Openings& openings, const std::stop_token& stop,
                 const OnGame& on_game) {
  const int total = (match.games_per_pairing + 1) / 2;
  Spsa spsa(coordinates_, total, match.seed);
  for (int played = 0; played < total; played += kTrialsPerRound) {
    Tournament round{.entrants = {}, .pairings = {}, .seed = match.seed, .threads = match.threads};
    std::vector<Spsa::Trial> trials;
    for (int index = 0; index < std::min(kTrialsPerRound, total - played); ++index) {
      const Spsa::Trial& trial = trials.emplace_back(spsa.next_trial());
      round.entrants.push_back(entrant(player_at(trial.one)));
      round.entrants.push_back(entrant(player_at(trial.other)));
      round.pairings.emplace_back(2 * index, 2 * index + 1);
    }
    const std::vector<Pairing> results =
        MatchRunner(round, openings, stop, on_game, played).play_round(round.pairings);
    if (stop.stop_requested()) return;
    for (const Pairing& result : results)
      spsa.learn(trials[result.a / 2], result.wins - result.losses);
    coordinates_ = spsa.estimate();
  }
}

}  // namespace tengen
