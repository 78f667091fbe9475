#include "game/records/texts.h"

#include <algorithm>

#include "support/platform/encodings.h"
#include "support/text.h"

namespace tengen {
namespace {

bool is_utf8(const std::string* text) { return to_utf8(*text, "UTF-8").has_value(); }

// Chinese in GBK is often valid UTF-8 by chance, but hardly ever with a character of three bytes.
bool is_surely_utf8(const std::string* text) {
  return std::ranges::any_of(*text, [](char byte) { return (byte & 0xF0) == 0xE0; }) &&
         is_utf8(text);
}

// Files that name an old encoding freely use the characters of its successor.
std::string successor_of(const std::string& encoding) {
  if (encoding.starts_with("GB") || encoding == "CP936") return "GB18030";
  if (encoding == "ISO-8859-1") return "WINDOWS-1252";
  return encoding == "UTF-8" || encoding == "UTF8" ? "" : encoding;
}

// Converts the texts that are valid in this encoding, and removes them from the list.
void convert_from(const std::string& encoding, std::vector<std::string*>& texts) {
  std::erase_if(texts, [&](std::string* text) {
    std::optional<std::string> converted = to_utf8(*text, encoding);
    if (converted) *text = std::move(*converted);
    return converted.has_value();
  });
}

// Returns whether the texts are UTF-8 although the user named another encoding, perhaps for the
// output. Legacy text that is valid UTF-8 by chance mostly decodes to characters outside its
// encoding.
bool is_utf8_despite(const std::string& given, std::string_view stated,
                     std::span<std::string* const> texts) {
  if (!std::ranges::all_of(texts, is_utf8)) return false;
  if (!stated.empty()) return successor_of(upper_case(trim(stated))).empty();
  // GB18030 has all characters.
  const std::string alphabet = upper_case(given).starts_with("GB") ? "GBK" : given;
  std::ptrdiff_t characters = 0;
  std::ptrdiff_t lacking = 0;
  for (const std::string* const text : texts) {
    std::string encoded = *text;
    encode_text(encoded, alphabet);
    characters += std::ranges::count_if(*text, [](char byte) { return (byte & 0xC0) == 0xC0; });
    lacking += std::ranges::count(encoded, '?') - std::ranges::count(*text, '?');
  }
  return 2 * lacking < characters || characters == 0;
}

}  // namespace

std::optional<std::string> make_utf8(std::span<std::string* const> texts, std::string_view stated) {
  std::vector<std::string*> left(texts.begin(), texts.end());
  std::erase_if(left, [](const std::string* text) { return is_ascii(*text); });
  if (left.empty()) return std::nullopt;
  std::string encoding = successor_of(upper_case(trim(stated)));
  if (!encoding.empty() && !to_utf8("", encoding)) encoding.clear();
  if (std::ranges::all_of(left, is_utf8) &&
      (encoding.empty() || std::ranges::any_of(left, is_surely_utf8))) {
    return std::nullopt;
  }
  if (!encoding.empty()) convert_from(encoding, left);
  std::erase_if(left, is_surely_utf8);
  if (left.empty()) return std::nullopt;

  const auto is_chinese = [](const std::string* text) {
    return to_utf8(*text, "GB2312").has_value();
  };
  const bool in_chinese = 2 * std::ranges::count_if(left, is_chinese) > std::ssize(left);
  convert_from(in_chinese ? "GB18030" : "WINDOWS-1252", left);
  // Every byte is valid in this encoding, so nothing is lost.
  convert_from("ISO-8859-1", left);
  return fmt::format("Its text is taken for {}; convert --encoding names another encoding.",
                     in_chinese ? "Chinese (GB18030)" : "Western (Windows-1252)");
}

void make_utf8(Record& record, std::string_view stated, const GameChoice& choice) {
  std::vector<std::string*> texts;
  for (NodeNumber node = 0; node < record.tree.size(); ++node) {
    for (Property& property : record.tree[node].properties) {
      if (!is_ascii(property.value)) texts.push_back(&property.value);
    }
  }
  if (!choice.encoding.empty()) {
    if (is_utf8_despite(choice.encoding, stated, texts)) return;
    if (!stated.empty() && upper_case(trim(stated)) != upper_case(choice.encoding)) {
      record.assumptions.push_back(fmt::format("Its text is read as {}, although it says {}.",
                                               choice.encoding, quote(stated)));
    }
    stated = choice.encoding;
  }
  if (const auto assumed = make_utf8(texts, stated)) record.assumptions.push_back(*assumed);
}

std::string as_utf8(std::string text, std::string_view stated) {
  if (!is_ascii(text)) make_utf8(std::array{&text}, stated);
  return text;
}

void check_encoding(const std::string& encoding) {
  constexpr std::string_view kSample = "Az 09\r\n";
  if (!to_utf8("", encoding)) throw InputError("iconv knows no {}", quote(encoding));
  if (from_utf8(kSample, encoding) != kSample)
    throw InputError("no record can be in {}, which does not extend ASCII", quote(encoding));
}

bool encode_text(std::string& text, const std::string& encoding) {
  if (encoding.empty() || is_ascii(text)) return true;
  if (std::optional<std::string> whole = from_utf8(text, encoding)) {
    text = std::move(*whole);
    return true;
  }
  std::string bytes;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    const std::string character = text.substr(at, end - at);
    bytes += is_ascii(character) ? character : from_utf8(character, encoding).value_or("?");
  }
  text = std::move(bytes);
  return false;
}

}  // namespace tengen
