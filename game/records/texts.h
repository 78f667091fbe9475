// Converts a record's names and comments to UTF-8. Many formats state no encoding, and editors
// often state a wrong one.
#pragma once

#include <span>

#include "game/records/record.h"

namespace tengen {

// Converts the texts in place. Returns a sentence for the user if it had to assume an encoding.
std::optional<std::string> make_utf8(std::span<std::string* const> texts, std::string_view stated);

// Converts all of a record's properties. The user's encoding overrides the file's.
void make_utf8(Record& record, std::string_view stated, const GameChoice& choice);

std::string as_utf8(std::string text, std::string_view stated = "");

// Throws an InputError unless a record's text can be in this encoding.
void check_encoding(const std::string& encoding);
// Converts UTF-8 to `encoding` in place, unless that is empty. Returns false if the encoding lacks
// some characters, which become question marks.
bool encode_text(std::string& text, const std::string& encoding);

}  // namespace tengen
