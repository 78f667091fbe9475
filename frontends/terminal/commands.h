// The commands that users type during a game, both line by line and on the full screen.
#pragma once

#include "frontends/terminal/live_game.h"

namespace tengen {

struct TypedCommand {
  std::string_view name;
  // Takes the rest of the line, and returns what to tell the person.
  std::function<std::string(std::string_view)> run;
};

// Returns undo, redo, hint, save, resign, pass and comment.
std::vector<TypedCommand> game_commands(LiveGame& live);

// Whether the line is for `Session::say`: points, or a choice that the opening rule asks for.
bool is_a_step(std::string_view line, const Session& session);

// Returns the first word in lower case, and the rest.
std::pair<std::string, std::string_view> split_command(std::string_view line);

// Returns the time left, such as "4:59", or without a clock the time used.
std::string clock_text(const Seat& seat);

// Returns a line such as "Moves: h8i9", or nothing before the first move.
std::string moves_text(const Record& record, NodeNumber up_to);

// Returns words such as "a point such as h8".
std::string example_move(const Rules& rules);

}  // namespace tengen
