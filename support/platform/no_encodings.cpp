// For the self-contained engines, which have no iconv, and read records only for their moves.
#include "support/platform/encodings.h"

namespace tengen {

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& /*encoding*/) {
  return std::string(bytes);
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& /*encoding*/) {
  return std::string(text);
}

}  // namespace tengen
