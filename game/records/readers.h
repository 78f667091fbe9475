// The readers of the formats that Tengen reads but does not write. record_file.cpp chooses one.
#pragma once

#include "game/records/record.h"

namespace tengen {

// Reads the Chinese computer-games contest's records: {[C6][team][team][result]...;B(J,10);...}
void read_contest(std::string_view bytes, const GameChoice& choice, const RecordVisitor& visit);

// Reads RenjuNet's XML database.
void read_rif(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);

// Gomotur's .rec, which Piskvork also writes, has two names and then one game's timed moves.
bool is_like_rec(std::string_view text);
// `file_stem` may be empty.
Record read_rec(std::string_view text, std::string_view file_stem, const GameChoice& choice);

// RenLib's .pos starts with a byte that counts the others. Move lists are also saved as .pos.
bool is_counted_position(std::string_view bytes);
Record read_pos(std::string_view bytes, const GameChoice& choice);

// Reads Yixin-Board's .sav, which has only a size and moves.
Record read_sav(std::string_view text, const GameChoice& choice);

// Reads Othello positions, one on each line: the squares from a1 to h8, the side to move, and then
// perhaps moves with their exact scores, as in "--XO...-- X; G8:+18; H1:+12;".
bool starts_with_othello_board(std::string_view text);
void read_obf(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);

// PlayOK's records have tags as in chess, and then numbered moves with the choices of Swap2.
bool starts_with_tag(std::string_view text);
void read_playok(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);
// Returns whether numbered moves include the choice of a colour, as in "2. k7 white".
bool has_swap2_choice(std::string_view moves);
// Reads one game's moves, without tags.
Record parse_playok_moves(std::string_view moves, const GameChoice& choice);

// Reads games as people type them: a move list on each line, or one game over many lines. A line
// may also be an opening's offsets from the centre ("0,0, 1,-1"), Gomocup coordinates ("7,7 8,6"),
// a test position ("h8i9 win j10 g7"), one of Pons's tests ("4453 -2") or PlayOK's moves. This
// format is tried last, so it reports a file of unknown format.
void read_list_file(std::string_view text, const GameChoice& choice, const RecordVisitor& visit);

}  // namespace tengen
