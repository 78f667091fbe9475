#include "support/platform/encodings.h"

#include <iconv.h>

#include <cstdint>

namespace tengen {
namespace {

std::optional<std::string> recoded(std::string_view bytes, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string given(bytes);
  std::string text(4 * bytes.size() + 16, '\0');
  char* in = given.data();
  char* out = text.data();
  std::size_t unread = given.size();
  std::size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  // Some encodings hold a letter back until they have seen whether an accent follows.
  iconv(converter, nullptr, nullptr, &out, &room);
  iconv_close(converter);
  if (unread > 0) return std::nullopt;
  return text.substr(0, text.size() - room);
}

}  // namespace

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  return recoded(bytes, encoding.c_str(), "UTF-8");
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding) {
  return recoded(text, "UTF-8", encoding.c_str());
}

}  // namespace tengen
