#include "arena/players/player_spec.h"

#include <algorithm>

#include "arena/players/advice.h"
#include "arena/players/ladder.h"
#include "arena/players/player_kinds.h"
#include "model/user_net.h"
#include "search/mcts/constants.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"

namespace tengen {
namespace {

using Kind = PlayerSpec::Kind;

constexpr std::size_t kLongestName = 200;

bool is_path(std::string_view name) {
  for (const PlayerKind& kind : player_kinds()) {
    if (kind.is_external() && lower_case(name).starts_with(kind.name))
      name.remove_prefix(kind.name.size());
  }
  std::error_code unreadable;
  return std::filesystem::exists(path_of(name), unreadable);
}

// Sets the kind, and the program or the net that `name` stands for.
void identify(std::string_view name, PlayerSpec& spec) {
  const std::string lower = lower_case(name);
  for (const PlayerKind& kind : player_kinds()) {
    if (kind.is_external() ? !lower.starts_with(kind.name) : lower != kind.name) continue;
    spec.kind = kind.kind;
    spec.program = name.substr(kind.name.size());
    return;
  }
  if (const auto model = loaded_model(); model && lower == kModelPlayer) {
    spec.net = model->net;
    return;
  }
  if (!is_path(name)) throw InputError("{}", advice_on_player(name));
  try {
    spec.net = load_net(path_of(name), UserNets::Accepted);
  } catch (const InputError&) {
    if (!is_program(name)) throw;
    throw InputError(
        "that is a program; write gomocup:{0}, connect6:{0} or gtp:{0}, for the protocol that it "
        "speaks",
        printable(name));
  }
}

double parse_milliseconds(std::string_view text, double least) {
  return parse_number(text, least, kMaxMilliseconds, "milliseconds");
}

// Parses the options that PlayerSpec has fields for. The kind's maker reads the others.
void set_option(const std::string& key, std::string_view value, PlayerSpec& spec) {
  if (key == "ms") {
    spec.limits.milliseconds = parse_milliseconds(value, 0);
  } else if (key == "nodes") {
    spec.limits.nodes = parse_number<std::int64_t>(value, 1, 1'000'000'000'000);
  } else if (key == "depth") {
    spec.limits.depth = parse_number(value, 1, 100);
  } else if (key == "threads") {
    spec.threads = parse_number(value, 1, kMaxThreads);
  } else if (key == "memory") {
    spec.memory_bytes = parse_number<std::size_t>(value, 2, 65'536, "megabytes") * 1'000'000;
  } else if (key == "level") {
    const int top = spec.kind == Kind::Ladder ? static_cast<int>(kLadder.size()) : kAlphaBetaLevels;
    spec.limits.nodes = kLadder[parse_number(value, 1, top) - 1].nodes;
  } else if (key == "name") {
    if (value.empty() || value.size() > kLongestName || printable(value) != value)
      throw InputError("it must be printable text of 1 to {} bytes", kLongestName);
  } else if (key == "clock") {
    const double total = parse_milliseconds(value, 1);
    spec.clock = {total, total};
  } else if (key == "increment") {
    if (!spec.clock) throw InputError("it needs clock=MS too, the time for the whole game");
    spec.clock->increment = parse_milliseconds(value, 0);
  }
}

// The options are applied in alphabetical order, so a clock is set before its increment.
void apply_options(PlayerSpec& spec) {
  if (spec.options.contains("level") && spec.options.contains("nodes"))
    throw InputError("a level is a number of nodes; give only one of the two");
  const std::vector<std::string_view> keys = player_kind(spec.kind).keys();
  for (const auto& option : spec.options) {
    if (std::ranges::find(keys, option.first) == keys.end())
      throw InputError("{}", advice_on_option(option.first, keys));
    at_place(option.first, [&] { set_option(option.first, option.second, spec); });
  }
  if (spec.kind == Kind::Ladder && !spec.limits.nodes)
    throw InputError("it needs level=1 to {}", kLadder.size());
}

// Finds the comma before the last option. Only a name and an engine's arguments may hold commas.
std::size_t last_option_in(std::string_view text) {
  const std::size_t last = text.rfind(',');
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) return equals;
  const std::size_t comma = text.rfind(',', equals);
  if (comma == last || comma == std::string_view::npos) return comma;
  const std::string start = lower_case(text.substr(comma + 1, text.find('=', comma) - comma - 1));
  return trim(start) == "name" || trim(start) == "args" ? comma : std::string_view::npos;
}

PlayerSpec read_player(std::string_view text, bool paths_win) {
  return at_place("player " + quote(text), [&] {
    // A path may look like options, so options are taken from the end only until a path is left.
    std::string_view name = trim(text);
    std::map<std::string, std::string> options;
    for (std::size_t comma = 0; (comma = last_option_in(name)) != std::string_view::npos;) {
      if (paths_win && is_path(name)) break;
      const std::size_t equals = name.find('=', comma);
      const std::string key = lower_case(trim(name.substr(comma + 1, equals - comma - 1)));
      if (!options.emplace(key, trim(name.substr(equals + 1))).second) {
        throw InputError("{} is given twice", quote(key));
      }
      name = trim(name.substr(0, comma));
    }
    PlayerSpec spec{.text = std::string(text), .name = std::string(name), .options = options};
    identify(name, spec);
    apply_options(spec);
    return spec;
  });
}

}  // namespace

std::optional<Rules> PlayerSpec::game() const {
  if (net && (!net->user || net->user->knows_its_game)) return net->rules;
  if (kind == Kind::Connect6) return parse_rules("connect6");
  return std::nullopt;
}

const std::string& PlayerSpec::label() const {
  const auto given = options.find("name");
  return given != options.end() ? given->second : text;
}

PlayerSpec parse_player(std::string_view text) { return read_player(text, /*paths_win=*/true); }

PlayerSpec parse_player_and_options(std::string_view text) {
  return read_player(text, /*paths_win=*/false);
}

PlayerSpec with_options(const PlayerSpec& spec, const std::map<std::string, std::string>& options) {
  PlayerSpec changed = spec;
  for (const auto& [key, value] : options) changed.options[key] = value;
  changed.text = spec.name;
  for (const auto& [key, value] : changed.options)
    changed.text += fmt::format(",{}={}", key, value);
  at_place("player " + quote(changed.text), [&] { apply_options(changed); });
  return changed;
}

bool takes_whole_numbers(std::string_view key) {
  const SearchConstant* const constant = find_search_constant(key);
  return constant != nullptr ? constant->is_whole
                             : key == "nodes" || key == "depth" || key == "threads" ||
                                   key == "memory" || key == "level";
}

void refuse_clock(const PlayerSpec& spec, std::string_view command) {
  if (!spec.clock) return;
  throw InputError("player {}: clock= is for the games of eval and play; in {}, use ms=",
                   quote(spec.text), command);
}

}  // namespace tengen
