#include <algorithm>

#include "game/records/readers.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr int kPosSide = 15;
constexpr std::size_t kLongestSav = 1 << 16;

}  // namespace

bool is_counted_position(std::string_view bytes) {
  if (bytes.empty()) return false;
  const auto is_text = [](char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\t' || byte == '\r' || byte == '\n';
  };
  return static_cast<unsigned char>(bytes.front()) + 1U == bytes.size() ||
         !std::ranges::all_of(without_byte_order_mark(bytes).substr(0, 8), is_text);
}

Record read_pos(std::string_view bytes, const GameChoice& choice) {
  const std::size_t count = static_cast<unsigned char>(bytes.front());
  if (count + 1 != bytes.size())
    throw InputError("it counts {} moves, but has {}", count, bytes.size() - 1);
  Record record = start_record({.size = {{kPosSide, kPosSide}}}, choice);
  for (const unsigned char cell : bytes.substr(1)) {
    record.play(at_place(fmt::format("move {}", record.move_count + 1), [&] {
      return point_from_top(cell % kPosSide, cell / kPosSide, record.rules());
    }));
  }
  return record;
}

Record read_sav(std::string_view text, const GameChoice& choice) {
  if (text.size() > kLongestSav)
    throw InputError("it is longer than the limit of {} bytes", kLongestSav);
  const std::vector<std::string_view> numbers = split(text, " \t\r\n,;");
  if (numbers.size() < 3) throw InputError("it must start with the height, the width and a count");
  const int height =
      at_place("height", [&] { return parse_number(numbers[0], kMinSide, kMaxSide); });
  const int width = at_place("width", [&] { return parse_number(numbers[1], kMinSide, kMaxSide); });
  const int count = at_place("count", [&] { return parse_number(numbers[2], 0, kMaxPoints); });
  if (std::ssize(numbers) != 3 + 2 * count)
    throw InputError("it counts {} moves, but has {} numbers for them", count, numbers.size() - 3);
  Record record = start_record({.size = {{width, height}}}, choice);
  for (std::size_t at = 3; at < numbers.size(); at += 2) {
    record.play(at_place(fmt::format("move {}", record.move_count + 1), [&] {
      return point_from_top(parse_number(numbers[at + 1], 0, kMaxSide),
                            parse_number(numbers[at], 0, kMaxSide), record.rules());
    }));
  }
  return record;
}

}  // namespace tengen
