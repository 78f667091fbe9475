#include "players/player_spec.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "search/classic/ladder.h"
#include "support/parallel.h"
#include "support/text.h"

namespace tengen {
namespace {

using Kind = PlayerSpec::Kind;

struct KindInfo {
  // It ends in a colon if a program's path follows.
  std::string_view name;
  Kind kind;
  std::string_view keys;
};

constexpr std::array<KindInfo, 9> kKinds = {{
    {"net", Kind::Net, "ms nodes threads tactics"},
    {"alphabeta", Kind::AlphaBeta, "ms nodes depth threads level algorithm pruning book"},
    {"uct", Kind::Uct, "ms nodes threads rollouts"},
    {"greedy", Kind::Greedy, "ms nodes threads slips"},
    {"random", Kind::Random, "ms nodes threads"},
    {"perfect", Kind::Perfect, "ms nodes threads style"},
    {"human", Kind::Human, ""},
    {"gomocup:", Kind::Gomocup, "ms nodes depth threads timeout"},
    {"connect6:", Kind::Connect6, "ms depth threads timeout vcf"},
}};

// Sets what the name says, and returns the keys that may follow it.
std::string_view identify(std::string_view name, PlayerSpec& spec) {
  const std::string lower = lower_case(name);
  for (const KindInfo& info : kKinds) {
    const bool has_program = info.name.ends_with(':');
    if (has_program ? !lower.starts_with(info.name) : lower != info.name) continue;
    spec.kind = info.kind;
    spec.program = name.substr(info.name.size());
    return info.keys;
  }
  std::error_code unreadable;
  if (!std::filesystem::exists(name, unreadable)) {
    throw InputError(
        "no such player, file or run: use a run's directory, a .safetensors file, net, alphabeta, "
        "uct, greedy, random, perfect, human, gomocup:PATH or connect6:PATH");
  }
  spec.net = load_net(name);
  return kKinds[0].keys;
}

void set_option(const std::string& key, std::string_view value, PlayerSpec& spec) {
  if (key == "ms") {
    spec.limits.milliseconds = parse_number(value, 0.0, kMaxMilliseconds);
  } else if (key == "nodes") {
    spec.limits.nodes = parse_number<std::int64_t>(value, 1, 1'000'000'000'000);
  } else if (key == "depth") {
    spec.limits.depth = parse_number(value, 1, 100);
  } else if (key == "threads") {
    spec.threads = parse_number(value, 1, kMaxThreads);
  } else if (key == "level") {
    spec.limits.nodes = kLadder[parse_number(value, 1, static_cast<int>(kLadder.size())) - 1].nodes;
  } else {
    spec.options[key] = value;
  }
}

}  // namespace

std::optional<Rules> PlayerSpec::game() const {
  if (net) return net->rules;
  if (kind == Kind::Connect6) return parse_rules("connect6");
  return std::nullopt;
}

PlayerSpec parse_player(std::string_view text) {
  return at_place("player " + quote(text), [&] {
    // Options are taken from the end, since a path may hold commas too.
    std::string_view name = trim(text);
    std::map<std::string, std::string_view> options;
    for (std::size_t comma = 0; (comma = name.rfind(',')) != std::string_view::npos;) {
      const std::size_t equals = name.find('=', comma);
      if (equals == std::string_view::npos) break;
      const std::string key = lower_case(trim(name.substr(comma + 1, equals - comma - 1)));
      if (!options.emplace(key, trim(name.substr(equals + 1))).second) {
        throw InputError("{} is given twice", quote(key));
      }
      name = trim(name.substr(0, comma));
    }
    if (options.contains("level") && options.contains("nodes")) {
      throw InputError("a level is a number of nodes; give only one of the two");
    }

    PlayerSpec spec{std::string(text), std::string(name)};
    const std::vector<std::string_view> keys = split(identify(name, spec), " ");
    for (const auto& option : options) {
      if (std::ranges::find(keys, option.first) == keys.end()) {
        throw InputError("it has no option {}; its options are: {}", quote(option.first),
                         fmt::join(keys, ", "));
      }
      at_place(option.first, [&] { set_option(option.first, option.second, spec); });
    }
    return spec;
  });
}

}  // namespace tengen
