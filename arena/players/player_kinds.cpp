#include "arena/players/player_kinds.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "arena/players/ladder.h"
#include "arena/players/outside/outside_player.h"
#include "search/classic/alphabeta.h"
#include "search/classic/perfect.h"
#include "search/classic/simple_players.h"
#include "search/classic/uct.h"
#include "search/mcts/constants.h"
#include "search/mcts/net_player.h"
#include "support/text.h"

namespace tengen {
namespace {

using Kind = PlayerSpec::Kind;

std::optional<double> number_option(const PlayerSpec& spec, const std::string& key, double low,
                                    double high, std::string_view unit = "") {
  const auto found = spec.options.find(key);
  if (found == spec.options.end()) return std::nullopt;
  return at_place(key, [&] { return parse_number(found->second, low, high, unit); });
}

// Prepares a net when a player first needs it, and frees it with the last such player. A
// tournament of many nets could not hold all their tables at once.
class SharedEvaluators {
 public:
  explicit SharedEvaluators(std::function<EvaluatorFactory()> prepare)
      : prepare_(std::move(prepare)) {}

  std::shared_ptr<const EvaluatorFactory> get() {
    const std::scoped_lock lock(lock_);
    std::shared_ptr<const EvaluatorFactory> evaluators = in_use_.lock();
    if (!evaluators) in_use_ = evaluators = std::make_shared<const EvaluatorFactory>(prepare_());
    return evaluators;
  }

 private:
  std::function<EvaluatorFactory()> prepare_;
  std::mutex lock_;
  std::weak_ptr<const EvaluatorFactory> in_use_;
};

class SharingNetPlayer : public NetPlayer {
 public:
  SharingNetPlayer(const Rules& rules, std::shared_ptr<const EvaluatorFactory> evaluators,
                   const SearchSettings& settings)
      : NetPlayer(rules, *evaluators, settings), evaluators_(std::move(evaluators)) {}

 private:
  std::shared_ptr<const EvaluatorFactory> evaluators_;
};

void require_rows(const Rules& rules) {
  if (rules.has_rows()) return;
  throw InputError(
      "it plays only games that a row wins; in {}, use uct, ladder up to level {} or a net",
      to_string(rules), kAlphaBetaLevels);
}

// Makes one player now, to find out whether it can play these rules. It must be cheap to make.
PlayerMaker checked_maker(PlayerMaker maker) {
  maker();
  return maker;
}

PlayerMaker maker_for_net(const Net& net, const PlayerSpec& spec, const Rules& rules,
                          const PlayerContext& context) {
  check_plays(net, rules);
  const SearchSettings settings = playing_settings(net, spec, context);
  const auto prepared = std::make_shared<SharedEvaluators>(
      std::bind_front(context.prepare_net, net, choice_option<Precision>(spec, "precision")));
  return [rules, settings, prepared] {
    return std::make_unique<SharingNetPlayer>(rules, prepared->get(), settings);
  };
}

PlayerMaker net_maker(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context) {
  return maker_for_net(net_of(spec, rules, context), spec, rules, context);
}

PlayerMaker alphabeta_maker(const PlayerSpec& spec, const Rules& rules,
                            const PlayerContext& context) {
  require_rows(rules);
  AlphaBetaSettings settings{choice_option<Algorithm>(spec, "algorithm"),
                             switch_option(spec, "pruning", true)};
  settings.noise = static_cast<int>(number_option(spec, "noise", 0, 1000).value_or(0));
  settings.table_bytes = std::min(settings.table_bytes, context.memory_bytes);
  // A short search would take longer to clear a full-sized table than to run.
  if (spec.limits.nodes) {
    settings.table_bytes = std::min<std::size_t>(settings.table_bytes, *spec.limits.nodes * 256);
  }
  return [rules, settings] { return std::make_unique<AlphaBeta>(rules, settings); };
}

// A level ignores the caller's context, so that it is equally strong wherever it plays.
PlayerMaker ladder_maker(const PlayerSpec& spec, const Rules& rules,
                         const PlayerContext& /*context*/) {
  require_rows(rules);
  if (to_number<int>(spec.options.at("level")) > kAlphaBetaLevels)
    return maker_for_net(ladder_net(rules), spec, rules, {});
  return alphabeta_maker(spec, rules, {});
}

PlayerMaker uct_maker(const PlayerSpec& spec, const Rules& /*rules*/,
                      const PlayerContext& context) {
  return [rollouts = choice_option<Uct::Rollouts>(spec, "rollouts"), bytes = context.memory_bytes] {
    return std::make_unique<Uct>(rollouts, bytes);
  };
}

PlayerMaker greedy_maker(const PlayerSpec& spec, const Rules& rules,
                         const PlayerContext& /*context*/) {
  require_rows(rules);
  return [rules, slips = number_option(spec, "slips", 0, 1).value_or(0)] {
    return std::make_unique<GreedyPlayer>(rules, slips);
  };
}

PlayerMaker random_maker(const auto&... /*unused*/) {
  return [] { return std::make_unique<RandomPlayer>(); };
}

PlayerMaker human_maker(const auto&... /*unused*/) {
  throw InputError("a person can take part only in 'play'");
}

PlayerMaker perfect_maker(const PlayerSpec& spec, const Rules& rules,
                          const PlayerContext& /*context*/) {
  return checked_maker([rules, style = choice_option<PerfectPlayer::Style>(spec, "style")] {
    return std::make_unique<PerfectPlayer>(rules, style);
  });
}

PlayerMaker external_maker(const PlayerSpec& spec, const Rules& rules,
                           const PlayerContext& /*context*/) {
  OutsideEngine engine{.program = engine_program(spec.program),
                       .threads = spec.threads.value_or(1),
                       .vcf = switch_option(spec, "vcf", true)};
  if (spec.options.contains("args")) {
    for (const std::string_view word : split(spec.options.at("args"), " "))
      engine.arguments.emplace_back(word);
  }
  engine.timeout_milliseconds = number_option(spec, "timeout", 1, kMaxMilliseconds, "milliseconds");
  const auto make = spec.kind == Kind::Gomocup ? gomocup_player
                    : spec.kind == Kind::Gtp   ? gtp_player
                                               : connect6_player;
  return checked_maker([=] { return make(engine, rules); });
}

}  // namespace

const std::vector<PlayerKind>& player_kinds() {
  static const std::vector<PlayerKind> kinds = {
      {Kind::Net, "net", "nn network best default", "The shipped net plays, with PUCT search.",
       "ms nodes threads memory=MB tactics=on|off precision=quantised|float book=FILE", net_maker},
      {Kind::AlphaBeta, "alphabeta", "minimax negamax classic ab",
       "A classical alpha-beta search plays.",
       "ms nodes depth threads level=1..5 algorithm=pvs|mtdf|plain pruning=on|off noise=N "
       "book=FILE",
       alphabeta_maker},
      {Kind::Ladder, "ladder", "", "These fixed opponents anchor the Elo scale.", "level=1..9",
       ladder_maker},
      {Kind::Uct, "uct", "mcts", "Monte Carlo tree search plays, with rollouts and no net.",
       "ms nodes threads rollouts=patterns|random", uct_maker},
      {Kind::Greedy, "greedy", "", "It wins, blocks, or else makes the best shape.",
       "ms nodes threads slips=0..1", greedy_maker},
      {Kind::Random, "random", "", "It plays any legal move.", "ms nodes threads", random_maker},
      {Kind::Perfect, "perfect", "solver exact", "It plays exactly, on boards of up to 16 points.",
       "ms nodes threads style=bold|safe", perfect_maker},
      {Kind::Human, "human", "me person", "You play, in 'tengen play'.", "", human_maker},
      {Kind::Gomocup, "gomocup:", "", "An external engine plays over the Gomocup protocol.",
       "ms nodes depth threads timeout=MS args=TEXT", external_maker},
      {Kind::Connect6, "connect6:", "", "An external engine plays over the Connect6 protocol.",
       "ms depth threads timeout=MS vcf=on|off args=TEXT", external_maker},
      {Kind::Gtp, "gtp:", "", "An external engine plays over the Go Text Protocol.",
       "ms threads timeout=MS args=TEXT", external_maker},
  };
  return kinds;
}

const PlayerKind& player_kind(Kind kind) {
  return *std::ranges::find(player_kinds(), kind, &PlayerKind::kind);
}

std::vector<std::string_view> PlayerKind::keys() const {
  std::vector<std::string_view> all = split(options, " ");
  for (std::string_view& option : all) option = option.substr(0, option.find('='));
  all.insert(all.end(), {"name", "clock", "increment"});
  if (kind == Kind::Net)
    std::ranges::transform(search_constants(), std::back_inserter(all), &SearchConstant::key);
  return all;
}

bool switch_option(const PlayerSpec& spec, const std::string& key, bool otherwise) {
  const auto found = spec.options.find(key);
  if (found == spec.options.end()) return otherwise;
  return at_place(key, [&] { return parse_switch(found->second); });
}

int choice_index(const PlayerSpec& spec, const std::string& key) {
  const auto given = spec.options.find(key);
  if (given == spec.options.end()) return 0;
  std::vector<std::string_view> choices;
  for (const std::string_view option : split(player_kind(spec.kind).options, " ")) {
    if (option.starts_with(key + '=')) choices = split(option.substr(key.size() + 1), "|");
  }
  return at_place(key, [&] { return parse_choice(given->second, choices); });
}

std::string players_help() {
  std::string help =
      "A PLAYER is NAME[,KEY=VALUE...]. NAME is a run's directory or a .safetensors\n"
      "file, which take the options of net, or one of the following. With --model, the\n"
      "name model is a player with those options too.\n";
  for (const PlayerKind& kind : player_kinds()) {
    help += fmt::format("  {}: {}\n", kind.usage(), kind.help);
    std::vector<std::string_view> options = split(kind.options, " ");
    std::erase_if(options,
                  [](std::string_view each) { return each.find('=') == std::string_view::npos; });
    if (!options.empty()) help += fmt::format("      {}.\n", fmt::join(options, ", "));
  }
  return help +
         "The options ms=, nodes= and depth= limit a turn, and clock= with increment=,\n"
         "both in milliseconds, limit a game. The option name= renames any player.\n"
         "'tengen settings --players' lists a net's search constants.\n";
}

}  // namespace tengen
