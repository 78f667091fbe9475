#include "frontends/terminal/commands.h"

#include <algorithm>
#include <cmath>

#include "game/records/move_lists.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {

std::vector<TypedCommand> game_commands(LiveGame& live) {
  const auto plain = [&live](void (Session::*action)()) {
    return [&live, action](std::string_view) {
      live.change(action);
      return std::string();
    };
  };
  const auto hint = [&live](std::string_view) {
    live.ask_for_hint();
    return std::string();
  };
  const auto save = [&live](std::string_view file) {
    if (file.empty())
      throw InputError("name a .sgf, .lib, .psq or .txt file, as in: save game.sgf");
    const std::string warning = live.save(path_of(file));
    return fmt::format("Saved {}.{}{}", file, warning.empty() ? "" : " ", warning);
  };
  const auto comment = [&live](std::string_view text) {
    live.change([&](Session& session) {
      RecordNode noted = session.record().tree[session.state().node];
      noted.add_comment(text);
      session.set_comment(session.state().node, std::string(noted.value("C")));
    });
    return std::string("The comment was added.");
  };
  return {{"undo", plain(&Session::undo)},
          {"redo", plain(&Session::redo)},
          {"hint", hint},
          {"save", save},
          {"resign", plain(&Session::resign)},
          {"pass", plain(&Session::pass)},
          {"comment", comment}};
}

bool is_a_step(std::string_view line, const Session& session) {
  const auto [word, rest] = split_command(line);
  if (word.find_first_of("0123456789") != std::string::npos) return true;
  const Opening* const opening = session.opening();
  return opening != nullptr && std::ranges::count(opening->choices(), word) > 0 &&
         (rest.empty() || (word != "black" && word != "white"));
}

std::pair<std::string, std::string_view> split_command(std::string_view line) {
  line = trim(line);
  std::string word = lower_case(line.substr(0, line.find_first_of(" \t")));
  const std::string_view rest = trim(line.substr(word.size()));
  return {std::move(word), rest};
}

std::string example_move(const Rules& rules) {
  if (rules.stones_fall) return "a column's number";
  const Position start(rules);
  if (!rules.moves_pieces() && start.can_play(rules.centre()))
    return "a point such as " + to_string(rules.centre());
  return "a move such as " + move_name(start.legal_moves().first(), rules);
}

std::string clock_text(const Seat& seat) {
  const auto seconds =
      static_cast<int>(seat.time > 0 ? std::ceil(seat.time_left() / 1000) : seat.used / 1000);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string moves_text(const Record& record, NodeNumber up_to) {
  const Record line = record.line_to(up_to);
  return line.move_count > 0 ? "Moves: " + write_move_list(line) : "";
}

}  // namespace tengen
