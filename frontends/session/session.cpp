// Implements a session's players, clocks and endings. session_tree.cpp has its navigation.
#include "frontends/session/session.h"

#include <algorithm>
#include <utility>

#include "arena/players/clock.h"
#include "arena/players/entrant.h"
#include "game/notation.h"
#include "support/text.h"

namespace tengen {
namespace {

// An engine keeps up to this many milliseconds on its clock for overhead between searches.
constexpr double kMostClockReserve = 1000;

}  // namespace

Session Session::game(Record start, const std::array<Seat, 2>& seats,
                      std::optional<OpeningRule> rule) {
  if (rule) {
    if (start.position.stone_count() > 0 || start.has_setup())
      throw InputError("an opening rule starts from the empty board");
    start.root().set(kOpeningRule, to_string(Opening(*rule, start.rules()).rule()));
  }
  start.set_opening_stones(start.move_count);
  if (seats[0].time > 0 && seats[0].time == seats[1].time) {
    start.root().set("TM", fmt::format("{}", seats[0].time / 1000));
    if (seats[0].increment > 0)
      start.root().set("OT", fmt::format("{} fischer", seats[0].increment / 1000));
  }
  const NodeNumber end = start.tree.end_of_line(kRoot);
  Session session(std::move(start), {.seats = seats, .node = end, .tip = end});
  session.name_players();
  return session;
}

Session Session::rematch() const {
  std::array<Seat, 2> seats = {state_.seats[1], state_.seats[0]};
  for (Seat& seat : seats) seat = {seat.name, seat.is_person, seat.time, seat.increment};
  const std::vector<NodeNumber> main = record_.main_line();
  const std::size_t given = rule() ? 0 : record_.opening_stones();
  return game(Record(record_.position_at(main[std::min(given, main.size() - 1)])), seats, rule());
}

std::optional<OpeningRule> Session::rule() const {
  const std::string_view name = record_.root().value(kOpeningRule);
  if (name.empty() || !state_.is_game) return std::nullopt;
  return parse_opening_rule(name);
}

const Opening* Session::opening() const {
  return opening_ && !opening_->is_done() ? &*opening_ : nullptr;
}

bool Session::has_ending() const {
  return state_.is_game && !record_.states_board_result() &&
         record_.root().value("RE").size() > result_value(Result::BlackWins).size();
}

bool Session::is_lost_on_time() const {
  return has_ending() && record_.root().value("RE").ends_with("Time");
}

bool Session::is_finished() const { return has_ending() || record_.position.is_over(); }

int Session::seat_of_mover() const {
  return opening() != nullptr ? opening()->seat() : seat_of(position_.to_move());
}

std::optional<int> Session::seat_to_act() const {
  if (has_ending() || (position_.is_over() && (state_.is_game || !position_.ended_by_foul())))
    return std::nullopt;
  return seat_of_mover();
}

bool Session::is_persons_turn() const {
  const std::optional<int> seat = seat_to_act();
  return seat && state_.seats[*seat].is_person;
}

std::optional<int> Session::running_clock() const {
  return state_.is_game && !state_.is_paused && !is_finished() ? seat_to_act() : std::nullopt;
}

Limits Session::allowance() const {
  const Seat& seat = state_.seats[seat_to_act().value_or(0)];
  if (seat.time == 0) return {};
  return turn_allowance(seat.time_left() - std::min(kMostClockReserve, seat.time / 3),
                        seat.increment);
}

std::string Session::describe_ending() const {
  const std::string_view value = record_.root().value("RE");
  if (parse_result(value) == Result::Draw) return "Both have passed: a draw.";
  const Color winner = parse_result(value) == Result::BlackWins ? Color::Black : Color::White;
  if (to_number<float>(value.substr(2)))
    return fmt::format("{} wins by {}.", to_string(winner), value.substr(2));
  std::string deed = is_lost_on_time() ? "has run out of time" : "resigns";
  if (value.ends_with("Forfeit"))
    deed = fmt::format("forfeits: {}", record_.root().value(kForfeitReason));
  return fmt::format("{} {}. {} wins.", to_string(opposite(winner)), deed, to_string(winner));
}

std::string Session::describe() const {
  if (has_ending()) return describe_ending();
  if (opening() == nullptr) return describe_state(position_);
  const int seat = opening()->seat();
  return fmt::format("{} player, for now {}: {}.", seat == 0 ? "First" : "Second",
                     to_string(color_of(seat)), opening()->request());
}

void Session::say(std::string_view words) {
  if (!seat_to_act())
    throw InputError("the game is over{}", state_.is_game ? "; a rematch starts another" : "");
  if (!is_persons_turn()) throw InputError("it is not your turn");
  if (opening() != nullptr) {
    const std::vector<std::string_view> said = split(words, " \t,;");
    return take_words(std::vector<std::string>(said.begin(), said.end()));
  }
  const std::vector<Point> points = parse_moves(words, position_);
  if (points.empty() || std::ssize(points) > position_.stones_left())
    throw InputError("give {}", position_.rules().moves_pieces() ? "one move"
                                : position_.stones_left() == 1   ? "one point"
                                                                 : "one or two points");
  Position after = position_;
  for (const Point point : points) {
    if (!after.legal_moves().contains(point))
      throw InputError("{} {}", move_name(point, after.rules()), why_illegal(after, point));
    after.play(point);
    if (after.is_over()) break;
  }
  play_up_to(after);
}

void Session::take_turn(std::span<const Point> turn) {
  Position after = position_;
  play_turn(after, turn);
  play_up_to(after);
}

void Session::play_up_to(const Position& after) {
  const std::span<const Point> stones = after.moves().subspan(position_.move_count());
  act([&] {
    for (const Point point : stones) step_to({position_.to_move(), point});
  });
}

void Session::take_words(std::span<const std::string> words) {
  if (opening() == nullptr) throw InputError("the opening is over");
  // The words are tried on a copy, so that either all or none are played.
  Opening trial = *opening();
  std::vector<RecordNode> steps;
  for (const std::string& word : words) {
    if (trial.seat() != opening()->seat() || trial.is_done())
      throw InputError("{} is a step too many", quote(word));
    steps.push_back(step_node(trial, word));
  }
  act([&] {
    for (const RecordNode& step : steps) step_to(step);
  });
}

void Session::pass() {
  if (position_.rules().has_pass) return say(kPass);
  if (!is_persons_turn() || opening() != nullptr || position_.is_over() ||
      !position_.rules().is_free()) {
    throw InputError("nobody can pass here");
  }
  if (state_.is_game && position_.rules().fouls == nullptr)
    throw InputError("only Renju allows a pass");
  const bool is_second = record_.tree[state_.node].is_pass();
  act([&] { step_to({position_.to_move()}); });
  if (state_.is_game && is_second) record_.root().set("RE", "Draw");
}

int Session::turns_played(int seat) const {
  std::vector<int> actors;
  replay_opening(record_.tree.path_to(state_.node), &actors);
  actors.push_back(seat_to_act().value_or(-1));
  int turns = 0;
  for (auto step = static_cast<std::size_t>(rule() ? 0 : record_.opening_stones());
       step + 1 < actors.size(); ++step)
    turns += actors[step] == seat && actors[step + 1] != seat ? 1 : 0;
  return turns;
}

void Session::act(const std::function<void()>& steps) {
  const int actor = seat_to_act().value_or(0);
  const NodeNumber main_end = record_.main_line().back();
  const int size = record_.tree.size();
  steps();
  if (state_.is_game) {
    record_.tree.promote(state_.node);
    state_.turn_time = 0;
    Seat& seat = state_.seats[actor];
    if (seat.is_person) set_paused(false);
    // A turn that is played again earns no second increment.
    seat.turns = std::max(seat.turns, turns_played(actor));
    RecordNode& last = record_.tree[state_.node];
    if (seat.time > 0 && last.mover && seat_of(*last.mover) == actor)
      last.set(color_letter(*last.mover) + 'L', fmt::format("{:.1f}", seat.time_left() / 1000));
    if (opening_ && !opening_->words().empty() && std::ssize(opening_->words()) == depth())
      record_.set_opening_stones(position_.move_count());
  }
  if (state_.is_game || record_.tree.size() > size) {
    const NodeNumber end = record_.tree.end_of_line(kRoot);
    refresh_after_edit(end != main_end && !record_.tree[end].has(kEndOfGame));
  }
}

void Session::end(Color loser, std::string_view reason) {
  record_.root().set("RE", result_value(win_for(opposite(loser)), reason));
  ++revision_;
}

void Session::resign() {
  if (!state_.is_game || is_finished()) throw InputError("the game is over");
  const NodeNumber end_of_game = record_.main_line().back();
  const int mover = seat_to_act().value_or(0);
  const int loser = state_.seats[mover].is_person ? mover : 1 - mover;
  if (!state_.seats[loser].is_person) throw InputError("only a person can resign");
  show(end_of_game, end_of_game);
  end(color_of(loser), "Resign");
}

void Session::take_resignation() { end(color_of(seat_to_act().value_or(0)), "Resign"); }

void Session::forfeit(const std::string& reason) {
  record_.root().set(kForfeitReason, reason);
  end(color_of(seat_to_act().value_or(0)), "Forfeit");
}

void Session::spend(double milliseconds) {
  const std::optional<int> runner = running_clock();
  if (!runner) return;
  Seat& seat = state_.seats[*runner];
  const bool falls = seat.time > 0 && milliseconds >= seat.time_left();
  state_.turn_time += falls ? seat.time_left() : milliseconds;
  seat.used = falls ? seat.time_earned() : seat.used + milliseconds;
  if (falls) end(color_of(*runner), "Time");
}

void Session::cancel_ending() {
  if (is_lost_on_time()) {
    // The side that lost on time gets back the time of its last turn.
    const auto spare = [](const Seat& seat) { return std::pair(seat.time == 0, seat.time_left()); };
    Seat& loser = *std::ranges::min_element(state_.seats, {}, spare);
    loser.used -= std::min(std::exchange(state_.turn_time, 0), loser.used);
  }
  record_.root().set("RE", "");
  record_.root().set(kForfeitReason, "");
  ++revision_;
}

void Session::set_paused(bool is_paused) {
  state_.is_paused = is_paused;
  state_.is_held = false;
}

void Session::set_seat(int seat, std::string name, bool is_person) {
  state_.seats[seat].name = std::move(name);
  state_.seats[seat].is_person = is_person;
  // A finished game keeps the names of those who played it.
  if (!is_finished()) name_players();
  go_to(state_.node);
}

void Session::name_players() {
  if (!state_.is_game) return;
  const std::optional<Opening> played = replay_opening(record_.main_line());
  for (const Color color : kColors) {
    record_.root().set('P' + color_letter(color),
                       state_.seats[played ? played->seat_of(color) : index_of(color)].name);
  }
  ++revision_;
}

}  // namespace tengen
