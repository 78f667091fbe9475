// Makes a session from the record of a game that was left.
#include "play/session.h"
#include "support/text.h"

namespace tengen {
namespace {

// Of a property in seconds, which a word may follow.
std::optional<double> milliseconds_in(std::string_view value) {
  const std::optional<double> seconds = to_number<double>(value.substr(0, value.find(' ')));
  if (!seconds || !(*seconds >= 0 && *seconds <= 1e6)) return std::nullopt;
  return 1000 * *seconds;
}

// The seat's turns must be set.
void read_clock(const Record& game, Color color, Seat& seat) {
  seat.time = milliseconds_in(game.fact("TM")).value_or(0);
  if (seat.time == 0) return;
  if (const std::string overtime = game.fact("OT"); overtime.ends_with(" fischer"))
    seat.increment = milliseconds_in(overtime).value_or(0);
  double left = seat.time_left();
  for (const NodeNumber node : game.main_line())
    left = milliseconds_in(game.tree[node].value(color_letter(color) + 'L')).value_or(left);
  seat.used = std::max(seat.time_left() - left, 0.0);
}

}  // namespace

Session Session::resume(Record record, const std::array<Seat, 2>& colors) {
  // Other programs have their own words for a game that goes on, or that the board has decided.
  if (const Result stated = parse_result(record.root().value("RE"));
      stated == Result::Unfinished || stated == record.position.result())
    record.root().set("RE", "");
  // It would not hold for the next position.
  record.root().set(kExactScore, "");
  const NodeNumber end = record.tree.renumber()[record.tree.end_of_line(kRoot)];
  record.replay(Record::BadMoves::SetUp);
  Session session(std::move(record), {.node = end, .tip = end});
  const Record& game = session.record_;
  for (const Color color : kColors) {
    const int number = session.seat_of(color);
    Seat& seat = session.state_.seats[number] = colors[index_of(color)];
    seat.turns = session.turns_played(number);
    if (seat.time == 0) {
      read_clock(game, color, seat);
    } else {
      seat.used = seat.time_left() - seat.time;
    }
  }
  return session;
}

}  // namespace tengen
