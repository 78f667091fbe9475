#include "trainer/config/settings.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "arena/players/ladder.h"
#include "model/net.h"
#include "support/suggestions.h"
#include "support/text.h"

namespace tengen {
namespace {

// Makes an accessor for a member of a Config, const or not.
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
      {"game", "The game that the run learns, with its board size.", "any game",
       [](const Config& config) { return to_string(config.game); },
       [](Config& config, std::string_view text) { config.game = parse_rules(text); }},
      number("seed", FIELD(seed), 0, UINT64_MAX,
             "The random seed of the initial weights, the games and the minibatches."),
      number("generations", FIELD(generations), 0, kMostGenerations,
             "The number of generations (iterations of self-play and training) in the whole run. "
             "Raise it to extend a run."),
      number("keep_every", FIELD(keep_every), 1, kMillion,
             "Old checkpoints and games are kept only for generations that are multiples of this. "
             "This many of the newest checkpoints are kept too."),
      number("keep_games", FIELD(keep_games), 0, kMillion,
             "The games of this many of the newest generations are kept, as are all in the replay "
             "buffer."),
      toggle("tensorboard", FIELD(tensorboard),
             "Whether the metrics are also written as TensorBoard events."),

      choice("net.kind", FIELD(net.kind), NetKind::Lines,
             {kNetKindNames.begin(), kNetKindNames.end()},
             "The architecture: `resnet` is AlphaZero's residual tower, `pairs` the pattern net "
             "for games of rows, "
             "`lines` its weaker predecessor, and `cells` the fast net for any game.")};
  for (const ShapeSize& size : kShapeSizes) {
    const auto field = [member = size.member](auto& config) -> auto& { return config.net.*member; };
    settings.push_back(number(key_of(size), field, size.least, size.most, std::string(size.help)));
  }
  const std::vector<Setting> rest = {
      {"net.growth",
       "The larger shapes that the net grows into (Net2Net), and after how many training samples, "
       "as in `3x32 at 1000000 then 4x64 at 8000000`.",
       "none, or DEPTHxCHANNELS at SAMPLES",
       [](const Config& config) { return to_string(config.growth); },
       [](Config& config, std::string_view text) { config.growth = parse_growth(text); }},

      number("selfplay.games", FIELD(selfplay.games), 1, 100'000,
             "The number of self-play games in each generation."),
      number("selfplay.batch", FIELD(selfplay.batch), 1, 4096,
             "The batch size of an inference server. A power of two is best on a GPU."),
      number("selfplay.servers", FIELD(selfplay.servers), 0, 64,
             "The number of inference servers: threads that evaluate batches while the others "
             "search. For a `resnet` on a GPU, 0 means 3."),
      number("selfplay.max_stones", FIELD(selfplay.max_stones), 1, kMostMoves,
             "A game is cut off at this many moves, and its last search's value then replaces the "
             "result. A win that `search.proof_nodes` proves is played to its end."),

      number("search.simulations", FIELD(selfplay.simulations), 2, 100'000,
             "The number of MCTS simulations for each stone in self-play."),
      number("search.ramp_generations", FIELD(ramp_generations), 0, kMillion,
             "The simulations rise from a quarter to their full number over this many generations. "
             "The training that an `--init` net has had counts towards them."),
      choice("search.root", FIELD(selfplay.search.root), RootPolicy::Dirichlet, {"puct", "gumbel"},
             "The search at the root: `puct` is AlphaZero's, with Dirichlet noise and visit counts "
             "as the policy target, and `gumbel` is Gumbel AlphaZero's sequential halving."),
      toggle("search.tactics", FIELD(selfplay.search.tactics),
             "Whether self-play finds immediate wins, forced blocks and VCFs (wins by continuous "
             "fours) exactly, without the net."),
      number(
          "search.proof_nodes", FIELD(selfplay.proof_nodes), 0, 100'000,
          "After each game, the prover gets up to this many nodes for each position, to find "
          "forced wins that were missed. The game is replayed from such a win. 0 turns that off."),
      number("search.exploration", FIELD(selfplay.search.puct.exploration), 0.01F, 100,
             "PUCT's exploration constant, c_puct, for values from -1 to 1."),
      number("search.root_softness", FIELD(selfplay.search.puct.root_softness), 0, 0.9F,
             "The policy temperature at the root is 1 / (1 - this), which keeps the policy from "
             "collapsing."),
      number("search.gumbel_candidates", FIELD(selfplay.search.gumbel_candidates), 2, kMaxPoints,
             "With `gumbel`, the root samples this many moves for sequential halving."),
      number("search.noise_share", FIELD(selfplay.search.noise_share), 0, 1,
             "With `puct`, Dirichlet noise has this weight (epsilon) in the root's priors."),
      number("search.noise_concentration", FIELD(selfplay.search.noise_concentration), 0.01F, 1000,
             "With `puct`, the Dirichlet noise's alpha is this divided by the number of moves."),
      number("search.sampled_moves", FIELD(selfplay.sampled_moves), 0, kMaxPoints,
             "With `puct`, this many first moves are sampled by visit count (temperature 1), and "
             "later ones are chosen greedily."),

      number("openings.empty_share", FIELD(selfplay.openings.empty_share), 0, 1,
             "The share of self-play games that start from the empty board."),
      number("openings.candidates", FIELD(selfplay.openings.candidates), 1, 256,
             "Each other game draws this many random openings, and starts from the one that the "
             "net finds most balanced."),
      number("openings.fewest_stones", FIELD(selfplay.openings.fewest_stones), 0, 100,
             "The fewest stones in a random opening."),
      number("openings.most_stones", FIELD(selfplay.openings.most_stones), 0, 100,
             "The most stones in a random opening."),

      number(
          "replay.share", FIELD(replay.share), 0.01F, 1,
          "The replay buffer holds the newest positions, and they are this share of all so far."),
      number("replay.most_positions", FIELD(replay.most_positions), 1, 100 * kMillion,
             "The most positions that the replay buffer holds."),
      number("replay.refill_generations", FIELD(replay.refill_generations), 0, kMillion,
             "After `--init`, up to this many generations only play, to fill the replay buffer "
             "before training starts."),
      number("replay.result_weight", FIELD(replay.result_weight), 0, 1,
             "The lambda of the TD(lambda) value target: 1 gives the game's result, and 0 the "
             "search's value."),
      number("replay.settled_weight", FIELD(replay.settled_weight), 0.01F, 1,
             "The sampling weight of a position that tactics decide without the net. All others "
             "have a weight of 1."),
      number(
          "replay.optimism", FIELD(replay.optimism), 0, 1,
          "This share of the policy loss goes to the positions whose next moves went better than "
          "the net expected, which gives an optimistic policy. With 0 all positions count alike."),

      number("learner.batch", FIELD(learner.batch), 2, 65536,
             "The minibatch size: the number of samples in each training step."),
      number("learner.reuse", FIELD(learner.reuse), 0.1F, 100,
             "The replay ratio: the number of training samples for each new self-play position."),
      number("learner.rate", FIELD(learner.rate), 1e-6F, 1, "The initial learning rate."),
      number("learner.rate_half_life", FIELD(learner.rate_half_life), 1, 2000 * kMillion,
             "The learning rate has halved after this many samples. It decays with the inverse "
             "square root of the samples."),
      number("learner.weight_decay", FIELD(learner.weight_decay), 0, 1,
             "The decoupled weight decay: each step shrinks the weights by this times the learning "
             "rate."),
      number("learner.average_span", FIELD(learner.average_span), 0, 1,
             "Checkpoints are an exponential moving average (EMA) of the weights, which spans this "
             "share of all steps so far."),
      toggle("learner.overlap", FIELD(learner.overlap),
             "Whether the next games are played during training, which keeps a GPU busy. Resuming "
             "is then not exact."),

      number("rating.every", FIELD(rating.every), 0, kMillion,
             "The net is rated every this many generations, whatever that costs. With 0, "
             "`time_share` decides when."),
      number("rating.games", FIELD(rating.games), 0, 100'000,
             "The number of games that the newest net plays in a full rating. With 0 there are no "
             "ratings."),
      number("rating.level", FIELD(rating.level), 1, static_cast<int>(kLadder.size()),
             "The highest level of the ladder that ratings may use."),
      number("rating.simulations", FIELD(rating.simulations), 1, 100'000,
             "The number of MCTS simulations that each net has for a turn of a rating game."),
      number("rating.time_share", FIELD(rating.time_share), 0, 0.9F,
             "Unless `every` is set, ratings take at most this share of the run's time."),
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
