// Converts text between UTF-8 and the encodings that iconv knows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tengen {

// Returns nothing if the bytes are not in that encoding, or there is no such encoding.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding);
// Returns nothing if that encoding lacks one of the characters.
std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding);

}  // namespace tengen
