#include "arena/players/roster.h"

#include <algorithm>
#include <climits>

#include "arena/players/clock.h"
#include "arena/players/ladder.h"
#include "arena/players/outside/outside_player.h"
#include "search/classic/alphabeta.h"
#include "search/classic/book.h"
#include "search/classic/perfect.h"
#include "search/classic/simple_players.h"
#include "search/classic/uct.h"
#include "search/mcts/constants.h"
#include "search/mcts/net_player.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

using Kind = PlayerSpec::Kind;
using Maker = std::function<std::unique_ptr<Player>()>;

bool switch_option(const PlayerSpec& spec, const std::string& key, bool otherwise) {
  const auto found = spec.options.find(key);
  if (found == spec.options.end()) return otherwise;
  return at_place(key, [&] { return parse_switch(found->second); });
}

std::optional<double> number_option(const PlayerSpec& spec, const std::string& key, double low,
                                    double high, std::string_view unit = "") {
  const auto found = spec.options.find(key);
  if (found == spec.options.end()) return std::nullopt;
  return at_place(key, [&] { return parse_number(found->second, low, high, unit); });
}

// The first of `names` is the default, and they are in the order of Choice.
template <class Choice>
Choice choice_option(const PlayerSpec& spec, const std::string& key,
                     std::initializer_list<std::string_view> names) {
  const auto found = spec.options.find(key);
  if (found == spec.options.end()) return Choice();
  return static_cast<Choice>(at_place(key, [&] { return parse_choice(found->second, names); }));
}

// Prepares a net when a player first needs it, and lets go of it with the last such player. A
// tournament of many nets could not hold all their tables at once.
class PreparedNet {
 public:
  PreparedNet(Net net, std::function<EvaluatorFactory(const Net&)> prepare)
      : net_(std::move(net)), prepare_(std::move(prepare)) {}

  std::shared_ptr<const EvaluatorFactory> get() {
    const std::scoped_lock lock(lock_);
    std::shared_ptr<const EvaluatorFactory> evaluators = in_use_.lock();
    if (!evaluators)
      in_use_ = evaluators = std::make_shared<const EvaluatorFactory>(prepare_(net_));
    return evaluators;
  }

 private:
  Net net_;
  std::function<EvaluatorFactory(const Net&)> prepare_;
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

Maker net_maker(const Net& net, const PlayerSpec& spec, const Rules& rules,
                const PlayerContext& context) {
  check_plays(net, rules);
  const SearchSettings settings = playing_settings(net, spec, context);
  return [rules, settings, prepared = std::make_shared<PreparedNet>(net, context.prepare_net)] {
    return std::make_unique<SharingNetPlayer>(rules, prepared->get(), settings);
  };
}

Maker alphabeta_maker(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context) {
  AlphaBetaSettings settings{choice_option<Algorithm>(spec, "algorithm", {"pvs", "mtdf", "plain"}),
                             switch_option(spec, "pruning", true)};
  settings.noise = static_cast<int>(number_option(spec, "noise", 0, 1000).value_or(0));
  settings.table_bytes = std::min(settings.table_bytes, context.memory_bytes);
  // A short search would take longer to clear a full-sized table than to run.
  if (spec.limits.nodes) {
    settings.table_bytes = std::min<std::size_t>(settings.table_bytes, *spec.limits.nodes * 256);
  }
  return [rules, settings] { return std::make_unique<AlphaBeta>(rules, settings); };
}

Maker with_book(Maker make, const PlayerSpec& spec, const Rules& rules) {
  if (!spec.options.contains("book")) return make;
  return [make = std::move(make),
          book = std::make_shared<const Book>(path_of(spec.options.at("book")), rules)] {
    return std::make_unique<BookPlayer>(book, make());
  };
}

Maker outside_maker(const PlayerSpec& spec, const Rules& rules) {
  OutsideEngine engine{.program = engine_program(spec.program),
                       .threads = spec.threads.value_or(1),
                       .vcf = switch_option(spec, "vcf", true)};
  if (spec.options.contains("args")) {
    for (const std::string_view word : split(spec.options.at("args"), " "))
      engine.arguments.emplace_back(word);
  }
  engine.timeout_milliseconds = number_option(spec, "timeout", 1, kMaxMilliseconds, "milliseconds");
  return [engine, rules, make = spec.kind == Kind::Gomocup ? gomocup_player : connect6_player] {
    return make(engine, rules);
  };
}

// For players that are cheap to make: making one shows whether it can play these rules.
Maker tried(Maker maker) {
  maker();
  return maker;
}

Maker maker_of(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context) {
  const bool needs_rows =
      spec.kind == Kind::AlphaBeta || spec.kind == Kind::Greedy || spec.kind == Kind::Ladder;
  if (needs_rows && !rules.has_rows()) {
    throw InputError("it is for games of rows; in {}, use uct, ladder up to level {} or a run",
                     to_string(rules), kAlphaBetaLevels);
  }
  switch (spec.kind) {
    case Kind::Net:
      return net_maker(spec.net ? *spec.net : context.usual_net(rules), spec, rules, context);
    case Kind::Ladder:
      // With its own context, so that it is as strong wherever it plays.
      if (to_number<int>(spec.options.at("level")) > kAlphaBetaLevels)
        return net_maker(ladder_net(rules), spec, rules, {});
      return alphabeta_maker(spec, rules, {});
    case Kind::AlphaBeta:
      return alphabeta_maker(spec, rules, context);
    case Kind::Greedy:
      return [rules, slips = number_option(spec, "slips", 0, 1).value_or(0)] {
        return std::make_unique<GreedyPlayer>(rules, slips);
      };
    case Kind::Random:
      return [] { return std::make_unique<RandomPlayer>(); };
    case Kind::Uct:
      return [rollouts = choice_option<Uct::Rollouts>(spec, "rollouts", {"patterns", "random"}),
              bytes = context.memory_bytes] { return std::make_unique<Uct>(rollouts, bytes); };
    case Kind::Perfect:
      return tried(
          [rules, style = choice_option<PerfectPlayer::Style>(spec, "style", {"bold", "safe"})] {
            return std::make_unique<PerfectPlayer>(rules, style);
          });
    case Kind::Gomocup:
    case Kind::Connect6:
      return tried(outside_maker(spec, rules));
    case Kind::Human:
      break;
  }
  throw InputError("a person can take part only in 'play'");
}

}  // namespace

Limits opening_limits(const PlayerSpec& spec, double default_milliseconds) {
  // For a net that stands in for a player whose own limit is no time, or who needs none.
  constexpr std::int64_t kStandInNodes = 400;
  // Of a clock, which these turns are not charged to.
  constexpr double kClockShare = 0.02;
  if (spec.kind == Kind::Net && spec.limits.any())
    return {spec.limits.milliseconds, spec.limits.nodes};
  if (spec.limits.any() && !spec.limits.milliseconds) return {.nodes = kStandInNodes};
  return {spec.limits.milliseconds.value_or(spec.clock ? kClockShare * spec.clock->total
                                                       : default_milliseconds),
          spec.searches() ? std::nullopt : std::optional(kStandInNodes)};
}

Net net_named(const PlayerSpec& spec, const Rules& rules) {
  if (spec.kind != Kind::Net || !spec.options.empty())
    throw InputError("{} is no net; give a file, a run or net, without options", quote(spec.text));
  Net net = spec.net ? *spec.net : shipped_net(rules);
  check_plays(net, rules);
  return net;
}

SearchSettings playing_settings(const Net& net, const PlayerSpec& spec,
                                const PlayerContext& context) {
  const std::optional<std::int64_t> nodes = spec.limits.nodes;
  SearchSettings settings{.tactics = switch_option(spec, "tactics", net.tactics && nodes != 1),
                          .max_bytes = spec.memory_bytes.value_or(context.memory_bytes),
                          .threads = spec.threads.value_or(nodes ? 1 : context.default_threads)};
  settings.analyses = context.analyses && spec.kind != Kind::Ladder;
  if (settings.analyses) settings.root_proof_effort = kAnalysisProofEffort;
  if (spec.kind == Kind::Ladder) keep_to_the_ladder(settings);
  if (net.visit_targets) settings.puct.sharpness = 1;
  // A short search would take longer to clear a full-sized index than to run.
  if (nodes)
    settings.max_bytes =
        std::min<std::size_t>(settings.max_bytes, *nodes * kGraphBytesPerSimulation);
  for (const auto& option : spec.options) {
    if (const SearchConstant* const constant = find_search_constant(option.first))
      at_place(option.first, [&] { constant->set(settings, option.second); });
  }
  return settings;
}

Entrant make_entrant(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context) {
  if (spec.kind == Kind::Ladder && !rules.has_rows()) {
    if (const int level = parse_number(spec.options.at("level"), 1, INT_MAX);
        level <= kAlphaBetaLevels) {
      return make_entrant({.text = spec.label(),
                           .kind = Kind::Uct,
                           .limits = {.nodes = kLadderRollouts[level - 1]},
                           .clock = spec.clock},
                          rules, {});
    }
  }
  const Maker make = at_place("player " + quote(spec.text), [&] {
    return with_book(maker_of(spec, rules, context), spec, rules);
  });
  Entrant entrant{spec.label(), spec.limits, make, make,
                  opening_limits(spec, context.default_milliseconds)};
  // No other player can say which of two quiet openings is the more even.
  if (spec.kind != Kind::Net) {
    entrant.make_negotiator = [rules, context] {
      return net_maker(shipped_net(rules), {}, rules, context)();
    };
  }
  if (spec.clock) {
    const Pacing pacing = spec.program.empty() ? Pacing::ByAllowance : Pacing::ByItself;
    entrant.make = [make, clock = *spec.clock, pacing] { return on_clock(make(), clock, pacing); };
  } else if (takes_default_time(spec)) {
    entrant.limits = {context.default_milliseconds};
  }
  return entrant;
}

Entrant net_entrant(std::string name, Net net, const Limits& limits, const PlayerContext& context) {
  const Rules rules = net.rules;
  return make_entrant({.text = std::move(name), .net = std::move(net), .limits = limits}, rules,
                      context);
}

Entrant ladder_entrant(int level, const Rules& rules) {
  const std::string_view name =
      level > kAlphaBetaLevels || !rules.has_rows() ? "ladder" : "alphabeta";
  return make_entrant(parse_player(fmt::format("{},level={}", name, level)), rules, {});
}

}  // namespace tengen
