#include "trainer/config/settings.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "arena/players/ladder.h"
#include "model/net.h"
#include "support/suggestions.h"
#include "support/text.h"

namespace tengen {
namespace {

// Gives a member of a Config, const or not.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FIELD(member) [](auto& config) -> auto& { return config.member; }

template <class Field, class Number = std::remove_cvref_t<std::invoke_result_t<Field, Config&>>>
Setting number(std::string key, Field field, std::type_identity_t<Number> low,
               std::type_identity_t<Number> high, std::string help) {
  return {std::move(key), std::move(help), fmt::format("{} to {}", low, high),
          [=](const Config& config) { return fmt::format("{}", field(config)); },
          [=](Config& config, std::string_view text) {
            field(config) = parse_number(text, low, high);
          }};
}

// `names` are those of the enumerators from `first` on.
template <class Field, class Choice>
Setting choice(std::string key, Field field, Choice first, std::vector<std::string_view> names,
               std::string help) {
  const int offset = static_cast<int>(first);
  return {std::move(key), std::move(help), fmt::format("{}", fmt::join(names, ", ")),
          [=](const Config& config) {
            return std::string(names[static_cast<int>(field(config)) - offset]);
          },
          [=](Config& config, std::string_view text) {
            field(config) = static_cast<Choice>(offset + parse_choice(text, names));
          }};
}

template <class Field>
Setting toggle(std::string key, Field field, std::string help) {
  return {std::move(key), std::move(help), "true, false",
          [=](const Config& config) { return field(config) ? "true" : "false"; },
          [=](Config& config, std::string_view text) { field(config) = parse_switch(text); }};
}

constexpr int kMillion = 1'000'000;

std::string key_of(const ShapeSize& size) { return "net." + std::string(size.name); }

std::vector<Setting> declare_settings() {
  std::vector<Setting> settings = {
      {"game", "The game and its board.", "any game",
       [](const Config& config) { return to_string(config.game); },
       [](Config& config, std::string_view text) { config.game = parse_rules(text); }},
      number("seed", FIELD(seed), 0, UINT64_MAX,
             "Decides the first weights, the games and the batches."),
      number("generations", FIELD(generations), 0, kMostGenerations,
             "The run's total. Raise it to extend a run."),
      number("keep_every", FIELD(keep_every), 1, kMillion,
             "Of older nets and games, those of each multiple of this stay; so do this many newest "
             "nets."),
      number("keep_games", FIELD(keep_games), 0, kMillion,
             "So many newest generations keep their games, as do those in the replay window."),
      toggle("tensorboard", FIELD(tensorboard),
             "Also write the metrics as events for TensorBoard."),

      choice("net.kind", FIELD(net.kind), NetKind::Lines,
             {kNetKindNames.begin(), kNetKindNames.end()},
             "The first pattern net, AlphaZero's residual tower, or the stronger pattern net.")};
  for (const ShapeSize& size : kShapeSizes) {
    const auto field = [member = size.member](auto& config) -> auto& { return config.net.*member; };
    settings.push_back(number(key_of(size), field, size.least, size.most, std::string(size.help)));
  }
  const std::vector<Setting> rest = {
      {"net.growth", "Larger shapes for later, such as `3x32 at 1000000 then 4x64 at 8000000`.",
       "none, or DEPTHxCHANNELS at SAMPLES",
       [](const Config& config) { return to_string(config.growth); },
       [](Config& config, std::string_view text) { config.growth = parse_growth(text); }},

      number("selfplay.games", FIELD(selfplay.games), 1, 100'000, "Games per generation."),
      number("selfplay.batch", FIELD(selfplay.batch), 1, 4096,
             "Positions that a server evaluates at once; on a GPU, best a power of two."),
      number("selfplay.servers", FIELD(selfplay.servers), 0, 64,
             "Threads that run the net in batches while the others search on; for a `resnet` on a "
             "GPU, 0 means 3."),
      number("selfplay.max_stones", FIELD(selfplay.max_stones), 1, kMaxPoints,
             "A game this long is cut off, and its last search's value stands for the result."),

      number("search.simulations", FIELD(selfplay.simulations), 2, 100'000,
             "Per stone in self-play."),
      number("search.ramp_generations", FIELD(ramp_generations), 0, kMillion,
             "The simulations rise from a quarter to all over so many generations, counting those "
             "that an `--init` net is worth."),
      choice("search.root", FIELD(selfplay.search.root), RootPolicy::Dirichlet, {"puct", "gumbel"},
             "PUCT with Dirichlet noise and visit-count targets, or Gumbel's sequential halving."),
      toggle("search.tactics", FIELD(selfplay.search.tactics),
             "Exact wins, forced blocks and wins by fours in self-play."),
      number("search.exploration", FIELD(selfplay.search.puct.exploration), 0.01F, 100,
             "PUCT's constant, for values from -1 to 1."),
      number("search.root_softness", FIELD(selfplay.search.puct.root_softness), 0, 0.9F,
             "The root's logits are less by this share, which keeps the policy from collapsing."),
      number("search.gumbel_candidates", FIELD(selfplay.search.gumbel_candidates), 2, kMaxPoints,
             "Moves that the Gumbel root samples."),
      number("search.noise_share", FIELD(selfplay.search.noise_share), 0, 1,
             "With `puct`: the noise's share of the root's priors."),
      number("search.noise_concentration", FIELD(selfplay.search.noise_concentration), 0.01F, 1000,
             "With `puct`: Dirichlet's alpha times the number of moves."),
      number(
          "search.sampled_moves", FIELD(selfplay.sampled_moves), 0, kMaxPoints,
          "With `puct`: how many first moves are drawn by visit count; later ones are the best."),

      number("openings.empty_share", FIELD(selfplay.openings.empty_share), 0, 1,
             "Share of games that start from the empty board."),
      number("openings.candidates", FIELD(selfplay.openings.candidates), 1, 256,
             "Other games start from the most even, by the net, of this many random clusters."),
      number("openings.fewest_stones", FIELD(selfplay.openings.fewest_stones), 0, 100,
             "In a cluster."),
      number("openings.most_stones", FIELD(selfplay.openings.most_stones), 0, 100, "In a cluster."),

      number("replay.share", FIELD(replay.share), 0.01F, 1,
             "The window is this share of all positions: the newest."),
      number("replay.most_positions", FIELD(replay.most_positions), 1, 100 * kMillion,
             "A cap on the window."),
      number("replay.refill_generations", FIELD(replay.refill_generations), 0, kMillion,
             "After `--init`, up to so many generations only play, to fill the window."),
      number("replay.result_weight", FIELD(replay.result_weight), 0, 1,
             "Lambda of the value target: 1 is the game's result, 0 the search's value."),
      number("replay.settled_weight", FIELD(replay.settled_weight), 0.01F, 1,
             "With tactics: how often a position that they settle is drawn, beside any other."),

      number("learner.batch", FIELD(learner.batch), 2, 65536, "Samples per step."),
      number("learner.reuse", FIELD(learner.reuse), 0.1F, 100, "Samples per new position."),
      number("learner.rate", FIELD(learner.rate), 1e-6F, 1, "The first learning rate."),
      number("learner.rate_half_life", FIELD(learner.rate_half_life), 1, 2000 * kMillion,
             "Samples after which the rate is half; it falls as one over the square root."),
      number("learner.weight_decay", FIELD(learner.weight_decay), 0, 1,
             "Each step shrinks the weights by this times the rate."),
      number("learner.average_span", FIELD(learner.average_span), 0, 1,
             "The published net averages the weights over this last share of all steps."),
      toggle("learner.overlap", FIELD(learner.overlap),
             "Play the next games while learning, to keep a GPU busy. Stopping then changes the "
             "result."),

      number("rating.every", FIELD(rating.every), 0, kMillion,
             "Generations between ratings, whatever they cost; 0 leaves it to `time_share`."),
      number("rating.games", FIELD(rating.games), 0, 100'000,
             "The newest net's, in a whole rating; 0 for no ratings."),
      number("rating.level", FIELD(rating.level), 1, static_cast<int>(kLadder.size()),
             "The highest level of the ladder that ratings may use."),
      number("rating.simulations", FIELD(rating.simulations), 1, 100'000, "Each net's, per turn."),
      number("rating.time_share", FIELD(rating.time_share), 0, 0.9F,
             "Without `every`: ratings take at most this share of the run's time."),
  };
  settings.insert(settings.end(), rest.begin(), rest.end());
  return settings;
}

#undef FIELD

constexpr std::array<Synonyms, 14> kSettingSynonyms = {
    {{"lr learning_rate", "learner.rate"},
     {"cpuct c_puct puct", "search.exploration"},
     {"sims visits playouts nodes num_simulations", "search.simulations"},
     {"batch_size", "learner.batch"},
     {"wd l2", "learner.weight_decay"},
     {"ema", "learner.average_span"},
     {"filters width", "net.channels"},
     {"depth", "net.layers"},
     {"iterations iters epochs", "generations"},
     {"episodes", "selfplay.games"},
     {"dirichlet_alpha alpha", "search.noise_concentration"},
     {"dirichlet_epsilon epsilon", "search.noise_share"},
     {"temperature temperature_moves", "search.sampled_moves"},
     {"buffer buffer_size window", "replay.most_positions"}}};

// The name counts for more than its section, which may be the wrong one or missing.
std::optional<std::string> setting_meant_by(std::string_view key) {
  const auto name_of = [](std::string_view whole) { return whole.substr(whole.rfind('.') + 1); };
  if (auto meant = meant_by_synonym(name_of(key), kSettingSynonyms)) return meant;
  std::vector<std::string> names;
  for (const Setting& setting : all_settings()) names.emplace_back(name_of(setting.key));
  const std::optional<std::string> name = similar_word(name_of(key), names);
  std::vector<std::string> keys;
  for (const Setting& setting : all_settings()) {
    if (!name || name_of(setting.key) == name) keys.push_back(setting.key);
  }
  const std::optional<std::string> whole = similar_word(key, keys);
  return whole || !name ? whole : keys.front();
}

}  // namespace

const Setting& setting_named(std::string_view key) {
  const std::vector<Setting>& settings = all_settings();
  const auto found = std::ranges::find(settings, lower_case(key), &Setting::key);
  if (found != settings.end()) return *found;
  const std::optional<std::string> meant = setting_meant_by(key);
  throw InputError("unknown key {}; {}", quote(key),
                   meant ? fmt::format("the nearest valid key is '{}'", *meant)
                         : "'tengen settings' lists the valid ones");
}

const std::vector<Setting>& all_settings() {
  static const std::vector<Setting> settings = declare_settings();
  return settings;
}

void apply_setting(Config& config, std::string_view key, std::string_view value) {
  const Setting& setting = setting_named(key);
  at_place(setting.key, [&] { setting.set(config, value); });
}

void check_config(const Config& config) {
  layout_of(config.net);
  check_suits(config.net, config.game);
  at_place("net.growth", [&] { check_growth(config.net, config.growth); });
  const OpeningSettings& openings = config.selfplay.openings;
  if (openings.fewest_stones > openings.most_stones) {
    throw InputError("openings.fewest_stones is {}, which is more than openings.most_stones, {}",
                     openings.fewest_stones, openings.most_stones);
  }
}

void check_same_run(const Config& stored, const Config& wanted) {
  std::vector<std::string> keys = {"game", "seed", "net.kind"};
  std::ranges::transform(sizes_of(stored.net.kind), std::back_inserter(keys), key_of);
  for (const std::string& key : keys) {
    const Setting& setting = setting_named(key);
    if (setting.get(stored) == setting.get(wanted)) continue;
    throw InputError("this run has {} = {} and cannot change to {}; use --out for a new run", key,
                     setting.get(stored), setting.get(wanted));
  }
}

std::vector<std::string> describe_changes(const Config& stored, const Config& wanted) {
  std::vector<std::string> changes;
  for (const Setting& setting : all_settings()) {
    if (setting.get(stored) == setting.get(wanted)) continue;
    changes.push_back(fmt::format("{} changes from {} to {}", setting.key, setting.get(stored),
                                  setting.get(wanted)));
  }
  return changes;
}

std::string settings_reference() {
  std::string table = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n";
  for (const Setting& setting : all_settings()) {
    table += fmt::format("| `{}` | {} | {} | {} |\n", setting.key, setting.get(Config()),
                         setting.range, setting.help);
  }
  return table;
}

}  // namespace tengen
