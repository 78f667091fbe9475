// What people type during a game, in the dialogue and on the full screen alike.
#pragma once

#include "frontends/terminal/live_game.h"

namespace tengen {

struct TypedCommand {
  std::string_view name;
  // Takes the rest of the line, and returns what to tell the person.
  std::function<std::string(std::string_view)> run;
};

// undo, redo, hint, save, resign, pass and comment.
std::vector<TypedCommand> table_commands(Table& table);

// Whether the line is for `Session::say`: points, or a choice that the opening rule asks for.
bool is_a_step(std::string_view line, const Session& session);

// The first word in lower case, and the rest.
std::pair<std::string, std::string_view> split_command(std::string_view line);

// Such as "4:59": the time left, or without a limit the time used.
std::string clock_text(const Seat& seat);

// A line such as "Moves: h8i9", or nothing before the first.
std::string moves_text(const Record& record, NodeNumber up_to);

}  // namespace tengen
