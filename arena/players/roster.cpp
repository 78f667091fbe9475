#include "arena/players/roster.h"

#include <algorithm>
#include <climits>

#include "arena/players/clock.h"
#include "arena/players/ladder.h"
#include "arena/players/player_kinds.h"
#include "search/classic/book.h"
#include "search/mcts/constants.h"
#include "search/mcts/net_player.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {

Limits opening_limits(const PlayerSpec& spec, double default_milliseconds) {
  // The net gets this limit if the player's own limit is not a time, or if the player does not
  // search.
  constexpr std::int64_t kSubstituteNodes = 400;
  // A turn takes this share of the player's clock, but is not charged to it.
  constexpr double kClockShare = 0.02;
  if (spec.kind == PlayerSpec::Kind::Net && spec.limits.any())
    return {spec.limits.milliseconds, spec.limits.nodes};
  if (spec.limits.any() && !spec.limits.milliseconds) return {.nodes = kSubstituteNodes};
  return {spec.limits.milliseconds.value_or(spec.clock ? kClockShare * spec.clock->total
                                                       : default_milliseconds),
          spec.searches() ? std::nullopt : std::optional(kSubstituteNodes)};
}

Net net_of(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context) {
  if (!spec.net) return context.default_net(rules);
  Net net = *spec.net;
  net.rules = spec.game().value_or(rules);
  return net;
}

Net net_named(const PlayerSpec& spec, const Rules& rules) {
  if (spec.kind != PlayerSpec::Kind::Net || !spec.options.empty())
    throw InputError("{} is not a net; give a file, a run or net, without options",
                     quote(spec.text));
  Net net = net_of(spec, rules);
  check_plays(net, rules);
  return net;
}

SearchSettings playing_settings(const Net& net, const PlayerSpec& spec,
                                const PlayerContext& context) {
  const std::optional<std::int64_t> nodes = spec.limits.nodes;
  SearchSettings settings{.tactics = switch_option(spec, "tactics", net.tactics && nodes != 1),
                          .max_bytes = spec.memory_bytes.value_or(context.memory_bytes),
                          .threads = spec.threads.value_or(nodes ? 1 : context.default_threads)};
  settings.analyses = context.analyses && spec.kind != PlayerSpec::Kind::Ladder;
  // At equal nodes, a user's net then has just the search that one of ours has.
  settings.is_sequential = net.user && nodes && !spec.limits.milliseconds && settings.threads == 1;
  if (settings.analyses) settings.root_proof_effort = kAnalysisProofEffort;
  // Without threats to follow, the prover finds less than the search does in the same time.
  if (net.rules.has_mechanics())
    settings.proof_effort = settings.root_proof_effort = settings.reply_proof_effort = 0;
  if (spec.kind == PlayerSpec::Kind::Ladder) apply_ladder_constants(settings);
  if (net.visit_targets) settings.puct.inverse_temperature = 1;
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
  if (spec.kind == PlayerSpec::Kind::Ladder && !rules.has_rows()) {
    if (const int level = parse_number(spec.options.at("level"), 1, INT_MAX);
        level <= kAlphaBetaLevels) {
      return make_entrant({.text = spec.label(),
                           .kind = PlayerSpec::Kind::Uct,
                           .limits = {.nodes = kLadderRollouts[level - 1]},
                           .clock = spec.clock},
                          rules, {});
    }
  }
  const PlayerMaker make = at_place("player " + quote(spec.text), [&]() -> PlayerMaker {
    PlayerMaker searcher = player_kind(spec.kind).maker(spec, rules, context);
    if (!spec.options.contains("book")) return searcher;
    const auto book = std::make_shared<const Book>(path_of(spec.options.at("book")), rules);
    return [searcher, book] { return std::make_unique<BookPlayer>(book, searcher()); };
  });
  Entrant entrant{spec.label(), spec.limits, make, make,
                  opening_limits(spec, context.default_milliseconds)};
  // Only a net can tell which of two quiet openings is the more balanced.
  if (spec.kind != PlayerSpec::Kind::Net) {
    entrant.make_negotiator = [rules, context] {
      return player_kind(PlayerSpec::Kind::Net)
          .maker({.net = shipped_net(rules)}, rules, context)();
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
