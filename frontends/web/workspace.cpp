#include "frontends/web/workspace.h"

#include <map>

#include "arena/players/entrant.h"
#include "frontends/session/name_search.h"
#include "frontends/session/tree_match.h"
#include "frontends/web/session_json.h"
#include "game/notation.h"
#include "game/records/record_encoder.h"
#include "game/records/record_file.h"
#include "game/records/sgf.h"

namespace tengen::web {
namespace {

constexpr std::size_t kFilesKept = 8;
constexpr std::size_t kSessionsKept = 16;
constexpr std::size_t kGamesListed = 200;

Json expired() { return {{"expired", true}}; }

bool mentions(const Database::Game& game, const NameSearch& search) {
  return search.is_empty() || search.matches(game.black + ' ' + game.white + ' ' + game.event);
}

Json continuation_json(const Database::Continuation& next, const Rules& rules) {
  const auto count = [&](Result result) { return next.results[static_cast<int>(result)]; };
  return {{"move", move_name(next.move, rules)},
          {"games", next.games()},
          {"black", count(Result::BlackWins)},
          {"draw", count(Result::Draw)},
          {"white", count(Result::WhiteWins)}};
}

// Each byte becomes one of the first 256 Unicode characters, since a RenLib library is binary.
Json exported(const Record& record, std::string_view extension) {
  RecordEncoder encoder(extension);
  encoder.add(record);
  std::string letters;
  for (const unsigned char byte : encoder.files().front()) {
    if (byte >= 0x80) letters += static_cast<char>(0xC0 | byte >> 6);
    letters += static_cast<char>(byte < 0x80 ? byte : 0x80 | (byte & 0x3F));
  }
  return {{"bytes", letters}, {"warning", encoder.warning()}};
}

void play_engine_turn(Session& session, const std::string& words) {
  if (!session.seat_to_act()) return;
  if (session.opening() == nullptr)
    return session.take_turn(parse_moves(words, session.position()));
  const std::vector<std::string_view> each = split(words, " ");
  session.take_words(std::vector<std::string>(each.begin(), each.end()));
}

void apply(Session& session, const Json& request) {
  const std::string words = moves_in(request, "words");
  const std::string text = text_in(request, "text");
  const std::optional<NodeNumber> node = number_in(request, "node", INT32_MAX);
  const Rules& rules = session.position().rules();
  const std::map<std::string_view, std::function<void()>> actions = {
      {"show", [] {}},
      {"say", [&] { session.say(words); }},
      {"engine", [&] { play_engine_turn(session, words); }},
      {"pass", [&] { session.pass(); }},
      {"undo", [&] { session.undo(); }},
      {"redo", [&] { session.redo(); }},
      {"resign", [&] { session.resign(); }},
      {"pause", [&] { session.set_paused(true); }},
      {"resume", [&] { session.set_paused(false); }},
      {"go", [&] { session.go_to(node.value_or(kRoot)); }},
      {"before", [&] { session.go_before(node.value_or(session.state().node)); }},
      {"seat",
       [&] {
         session.set_seat(number_in(request, "seat", 1).value_or(0), text,
                          flag_in(request, "person"));
       }},
      {"promote", [&] { session.promote(); }},
      {"remove", [&] { session.remove(); }},
      {"comment", [&] { session.set_comment(node.value_or(session.state().node), text); }},
      {"mark",
       [&] {
         for (const Point point : parse_points(words, rules)) session.toggle_mark(point, text);
       }},
      {"line", [&] { session.add_line(parse_moves(words, session.position()), text); }},
      {"rules", [&] { session.change_rules(parse_rules(text)); }}};
  const auto action = actions.find(text_in(request, "action", "show"));
  if (action == actions.end()) throw InputError("there is no such action");
  action->second();
}

}  // namespace

std::shared_ptr<const Database> Workspace::File::games(const std::string& assumed) {
  if (assumed.empty()) return as_read_;
  const std::scoped_lock held(lock_);
  if (assumed != assumed_) {
    changed_ = std::make_shared<const Database>(as_read_->assuming(parse_rules(assumed)));
    assumed_ = assumed;
  }
  return changed_;
}

Workspace::Workspace()
    : files_(kFilesKept, kMaxRecordBytes), sessions_(kSessionsKept, Tree::kMostParts) {}

Json Workspace::open(const Request& upload) {
  GameChoice choice = game_choice_in(upload.query);
  choice.is_one_game = text_in(upload.query, "lines") == "one";
  Database read;
  parse_records(upload.body, text_in(upload.query, "name"), choice,
                [&](const Record& record) { read.add(record); });
  std::size_t weight = 0;
  for (const Database::Game& each : read.games()) weight += sizeof each + each.sgf.size();
  Json json = {{"count", read.games().size()}, {"assumptions", read.assumptions()}};
  json["file"] = files_.add(std::make_shared<File>(std::move(read)), weight);
  return json;
}

Json Workspace::explore(const Request& message) {
  const Json request = parse_request(message.body);
  const std::shared_ptr<File> opened = files_.find(text_in(request, "file"));
  if (!opened) return expired();
  const std::shared_ptr<const Database> file = opened->games(text_in(request, "assume"));
  const Position position = record_in(request).last_position();
  const Database::Findings found = file->explore(position);
  Json json = {{"reached", found.games.size()}, {"moves", Json::array()}, {"games", Json::array()}};
  for (const Database::Continuation& next : found.moves)
    json["moves"].push_back(continuation_json(next, position.rules()));

  const NameSearch search(text_in(request, "search"));
  const bool only_here = flag_in(request, "here");
  std::size_t listed = 0;
  for (int number = 0; const Database::Game& game : file->games()) {
    const bool fits =
        (!only_here || std::ranges::binary_search(found.games, number)) && mentions(game, search);
    ++number;
    if (!fits || ++listed > kGamesListed) continue;
    json["games"].push_back({{"number", number},
                             {"black", game.black},
                             {"white", game.white},
                             {"event", game.event},
                             {"result", result_json(game.result)},
                             {"length", game.moves}});
  }
  json["found"] = listed;
  return json;
}

std::optional<Session> Workspace::start_session(const Json& request, Json& answer) {
  Record record{Rules()};
  if (has(request, "file")) {
    const std::shared_ptr<File> file = files_.find(text_in(request, "file"));
    if (!file) return std::nullopt;
    const int game = number_in(request, "number", Database::kMostGames).value_or(1) - 1;
    record = file->games(text_in(request, "assume"))->record(game);
    answer["fingerprint"] = file->games()->fingerprint(game);
  } else {
    record = record_in(request);
  }
  if (has(request, "state")) return Session(std::move(record), state_in(request["state"]));
  if (has(request, "seats")) {
    std::optional<OpeningRule> rule;
    if (!text_in(request, "opening_rule").empty())
      rule = parse_opening_rule(text_in(request, "opening_rule"));
    return Session::game(std::move(record), state_in(request).seats, rule);
  }
  // A game opens at its end, and a tree of openings at its start.
  const NodeNumber end = record.main_line().back();
  const bool is_tree = record.tree.size() > 2 * (end + 1);
  return Session(std::move(record), {.is_game = false, .node = is_tree ? kRoot : end, .tip = end});
}

Json Workspace::session(const Request& message) {
  const Json request = parse_request(message.body);
  std::string name = text_in(request, "session");
  const bool is_new = name.empty();
  std::shared_ptr<Session> session = sessions_.find(name);
  Json json = Json::object();
  if (is_new) {
    std::optional<Session> started = start_session(request, json);
    if (!started) return expired();
    session = std::make_shared<Session>(std::move(*started));
    name = sessions_.add(session, session->record().tree.size());
  }
  if (!session) return expired();
  const std::scoped_lock held(session_lock_);
  if (has(request, "export")) return exported(session->record(), text_in(request, "export"));
  if (has(request, "find_in")) {
    const std::shared_ptr<Session> study = sessions_.find(text_in(request, "find_in"));
    if (!study) return expired();
    const TreeMatch match = find_in(study->record(), session->record());
    return {{"main_line", match.main_line}, {"is_whole", match.is_whole}};
  }
  const int revision = session->revision();
  json["session"] = name;
  session->spend(number_in(request, "elapsed", kMostSeatMilliseconds).value_or(0));
  // The clock has run even if the action is refused, so the page still needs the new state.
  try {
    apply(*session, request);
  } catch (const InputError& error) {
    json["refusal"] = error.what();
  } catch (const Forfeit& error) {
    json["refusal"] = fmt::format("the engine {}", error.what());
  }
  if (is_new || session->revision() != revision) json["sgf"] = write_sgf(session->record());
  json.update(session_json(*session));
  return json;
}

}  // namespace tengen::web
