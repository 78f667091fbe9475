#include "arena/match_folder.h"

#include <climits>
#include <nlohmann/json.hpp>

#include "arena/match_record.h"
#include "game/notation.h"
#include "game/records/sgf.h"
#include "game/symmetry.h"
#include "support/json_number.h"
#include "support/platform/durable_files.h"

namespace tengen {
namespace {

namespace fs = std::filesystem;

constexpr int kMatchVersion = 1;
constexpr std::string_view kConditionsName = "match.json";
constexpr std::string_view kLinesName = "games.jsonl";
constexpr std::string_view kRecordsName = "games.sgf";
constexpr std::size_t kMaxConditionsBytes = 64 * kMebibyte;
constexpr std::size_t kMaxLinesBytes = 4096 * kMebibyte;
// The names are in the order of Result, from Black's win on.
constexpr std::array<std::string_view, 3> kResultNames = {"black", "white", "draw"};

// An engine's error message, or a player's options, need not be UTF-8.
std::string line_of(const nlohmann::ordered_json& json, int indent = -1) {
  return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string encode_conditions(const MatchConditions& conditions) {
  return line_of({{"format_version", kMatchVersion}, {"conditions", conditions}}, 2);
}

MatchConditions decode_conditions(std::string_view text) {
  try {
    const auto file = nlohmann::json::parse(text);
    check_format_version(file, kMatchVersion);
    return file.at("conditions").get<MatchConditions>();
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is not a match's file; choose another --out");
  }
}

std::string encode_game(Opponents opponents, const PlayedGame& game, const Rules& rules) {
  nlohmann::ordered_json line = {{"game", game.number + 1},
                                 {"a", opponents.first},
                                 {"b", opponents.second},
                                 {"black", game.entrants[0]},
                                 {"result", kResultNames[static_cast<int>(game.result) - 1]},
                                 {"moves", move_names(game.moves, rules, "")},
                                 {"opening_stones", game.opening_stones},
                                 {"turns", game.turns},
                                 {"ms", game.milliseconds}};
  if (!game.opening_words.empty()) line["opening_steps"] = game.opening_words;
  if (!game.forfeit.empty()) line["forfeit"] = game.forfeit;
  return line_of(line);
}

std::pair<Opponents, PlayedGame> decode_game(std::string_view text, const Rules& rules,
                                             int entrants) try {
  const auto line = nlohmann::json::parse(text);
  const auto entrant = [&](const char* key) { return number_at(line, key, 0, entrants - 1); };
  const auto [a, b, black] = std::array{entrant("a"), entrant("b"), entrant("black")};
  if (a == b || (black != a && black != b)) throw InputError("its players are inconsistent");
  const Position end = parse_position(line.at("moves").get<std::string>(), rules);
  PlayedGame game{.number = number_at(line, "game", 1, INT_MAX) - 1,
                  .entrants = {black, a + b - black},
                  .moves = end.move_list(),
                  .result = static_cast<Result>(
                      1 + parse_choice(line.at("result").get<std::string>(), kResultNames)),
                  .forfeit = line.value("forfeit", ""),
                  .opening_stones = number_at(line, "opening_stones", 0, end.move_count()),
                  .opening_words = line.value("opening_steps", std::vector<std::string>()),
                  .was_stored = true};
  game.opening = symmetric_hash(end.after_moves(game.opening_stones));
  // `a` has the first seat in the even games.
  game.first_seat = (black == a) == (game.number % 2 == 0) ? Color::Black : Color::White;
  for (int side = 0; side < 2; ++side) {
    game.turns[side] = number_from(line.at("turns").at(side), 0, kMostMoves);
    game.milliseconds[side] = number_from(line.at("ms").at(side), 0.0, 1e15);
  }
  return {Opponents(a, b), std::move(game)};
} catch (const nlohmann::json::exception&) {
  throw InputError("it is not a game");
}

// A flushed game survives a kill. A power cut may cost the last few games.
void append(std::ofstream& file, const std::string& text, const fs::path& path) {
  if (file << text << std::flush) return;
  throw std::runtime_error(
      fmt::format("cannot write {}; the same command resumes once this is fixed", path.string()));
}

}  // namespace

MatchFolder::MatchFolder(fs::path folder, const MatchConditions& conditions, const Rules& rules,
                         Tournament tournament, const Notify& notify)
    : folder_(std::move(folder)), rules_(rules), tournament_(std::move(tournament)) {
  if (!fs::exists(folder_ / kConditionsName)) {
    for (const std::string_view name : {kLinesName, kRecordsName}) {
      if (!fs::exists(fs::symlink_status(folder_ / name))) continue;
      throw InputError("{} is not a match's, and would be overwritten; choose another --out",
                       (folder_ / name).string());
    }
  }
  lock_ = claim_folder(folder_ / ".match.lock", "eval");
  // The round trip makes the conditions compare equal to stored ones, even if they are not UTF-8.
  check_conditions(decode_conditions(encode_conditions(conditions)));
  write_file_atomically(folder_ / kConditionsName, encode_conditions(conditions));
  load_games(notify);
  lines_.open(folder_ / kLinesName, std::ios::binary | std::ios::app);
  records_.open(folder_ / kRecordsName, std::ios::binary | std::ios::app);
}

void MatchFolder::check_conditions(const MatchConditions& wanted) const {
  const fs::path file = folder_ / kConditionsName;
  if (!fs::exists(file)) return;
  const std::string text = read_file(file, kMaxConditionsBytes);
  const MatchConditions stored = at_place(file.string(), [&] { return decode_conditions(text); });
  if (!fs::exists(folder_ / kLinesName) || fs::is_empty(folder_ / kLinesName)) return;
  const auto value_in = [](const MatchConditions& conditions, const std::string& key) {
    return conditions.contains(key) ? conditions.at(key) : "none";
  };
  for (const MatchConditions* const either : {&wanted, &stored}) {
    for (const auto& [key, value] : *either) {
      if (value_in(stored, key) == value_in(wanted, key)) continue;
      throw InputError(
          "{} has the games of another match: {} was '{}', and is now '{}'; choose another --out",
          folder_.string(), key, value_in(stored, key), value_in(wanted, key));
    }
  }
}

// The SGF records follow from the JSON lines, so they are rewritten and never need repair.
void MatchFolder::load_games(const Notify& notify) {
  const fs::path file = folder_ / kLinesName;
  const std::string text = fs::exists(file) ? read_file(file, kMaxLinesBytes) : "";
  std::string lines;
  std::string records;
  int damaged = 0;
  for_each_line(without_byte_order_mark(text), [&](int number, std::string_view line) {
    try {
      auto [opponents, game] =
          decode_game(line, rules_, static_cast<int>(tournament_.entrants.size()));
      const std::string record = write_sgf(record_of(game, rules_, tournament_));
      const std::pair key(opponents, game.number);
      if (!stored_.emplace(key, std::move(game)).second) return;
      records += record;
      lines.append(line).push_back('\n');
    } catch (const InputError& error) {
      if (++damaged > 1) return;
      notify(fmt::format("{}:{}: {}; any game that is damaged is played again", file.string(),
                         number, error.what()));
    }
  });
  // A kill tears only the last line. Other damage is an edit, whose games must not be lost.
  const bool is_only_torn =
      text.starts_with(lines) && text.find('\n', lines.size()) == std::string::npos;
  if (damaged > 0 && !is_only_torn) {
    save_file(file, lines, notify);
  } else if (lines != text) {
    write_file_atomically(file, lines);
  }
  write_file_atomically(folder_ / kRecordsName, records);
  if (!stored_.empty())
    notify(fmt::format("resuming {}, which has {} finished game{}", folder_.string(),
                       stored_.size(), stored_.size() == 1 ? "" : "s"));
}

std::optional<PlayedGame> MatchFolder::take(Opponents opponents, int number) {
  auto found = stored_.extract({opponents, number});
  return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

void MatchFolder::keep(Opponents opponents, const PlayedGame& game) {
  append(lines_, encode_game(opponents, game, rules_), folder_ / kLinesName);
  append(records_, write_sgf(record_of(game, rules_, tournament_)), folder_ / kRecordsName);
}

}  // namespace tengen
