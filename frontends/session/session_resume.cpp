// Makes a session from the record of an unfinished game.
#include <algorithm>

#include "frontends/session/session.h"
#include "support/text.h"

namespace tengen {
namespace {

// Parses a property that gives seconds, perhaps followed by a word.
std::optional<double> milliseconds_in(std::string_view value) {
  const std::optional<double> seconds = to_number<double>(value.substr(0, value.find(' ')));
  if (!seconds || !(*seconds >= 0 && *seconds <= 1e6)) return std::nullopt;
  return 1000 * *seconds;
}

// The seat's turns must be set. A time that the seat already has overrides the record's.
void read_clock(const Record& game, Color color, Seat& seat) {
  std::vector<double> readings;
  for (const NodeNumber node : game.main_line()) {
    if (const auto left = milliseconds_in(game.tree[node].value(color_letter(color) + 'L')))
      readings.push_back(*left);
  }
  if (seat.time == 0) {
    // A record has no TM if the two sides' times differ.
    seat.time = milliseconds_in(game.fact("TM"))
                    .value_or(readings.empty() ? 0 : std::ranges::max(readings));
    if (const std::string overtime = game.fact("OT");
        seat.time > 0 && overtime.ends_with(" fischer"))
      seat.increment = milliseconds_in(overtime).value_or(0);
  }
  if (seat.time > 0 && !readings.empty())
    seat.used = std::max(seat.time_earned() - readings.back(), 0.0);
}

}  // namespace

Session Session::resume(Record record, const std::array<Seat, 2>& colors,
                        std::array<bool, 2> restarts) {
  // Other programs have their own results for an unfinished game, or one that ended on the board.
  if (const Result stated = parse_result(record.root().value("RE"));
      stated == Result::Unfinished || stated == record.position.result())
    record.root().set("RE", "");
  // The exact score would be wrong after the next move.
  record.root().set(kExactScore, "");
  const NodeNumber end = record.tree.renumber()[record.tree.end_of_line(kRoot)];
  record.replay(Record::BadMoves::SetUp);
  Session session(std::move(record), {.node = end, .tip = end});
  const Record& game = session.record_;
  for (const Color color : kColors) {
    const int number = session.seat_of(color);
    Seat& seat = session.state_.seats[number] = colors[index_of(color)];
    seat.turns = session.turns_played(number);
    if (restarts[index_of(color)]) {
      seat.used = seat.time_earned() - seat.time;
    } else {
      read_clock(game, color, seat);
    }
  }
  return session;
}

}  // namespace tengen
