#include "trainer/storage/tensorboard.h"

#include <array>
#include <cstring>

#include "support/protobuf.h"

namespace tengen {
namespace {

// Computes CRC-32C, masked as in TensorFlow's records.
std::array<std::uint32_t, 1> masked_checksum(std::string_view bytes) {
  std::uint32_t sum = ~0U;
  for (const unsigned char byte : bytes) {
    sum ^= byte;
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0x82F63B78;
  }
  return {std::rotr(~sum, 15) + 0xA282EAD8};
}

std::string framed(std::string_view event) {
  const std::string length(bytes_of(std::array<std::uint64_t, 1>{event.size()}));
  std::string record;
  for (const std::string_view part : {std::string_view(length), event})
    record.append(part).append(bytes_of(masked_checksum(part)));
  return record;
}

// Returns the length of the intact records at the start of `bytes`.
std::size_t intact_length(std::string_view bytes) {
  constexpr std::size_t kBefore = 12;
  constexpr std::size_t kAround = 16;
  std::string_view rest = bytes;
  while (rest.size() >= kAround) {
    std::uint64_t length = 0;
    std::memcpy(&length, rest.data(), sizeof length);
    if (length > rest.size() - kAround || !rest.starts_with(framed(rest.substr(kBefore, length))))
      break;
    rest.remove_prefix(kAround + length);
  }
  return bytes.size() - rest.size();
}

// The fields' numbers are those of event.proto and summary.proto.
std::string header_event() { return framed(Message().text(3, "brain.Event:2").bytes()); }

// The default loader drops old steps when they come again. The one in Python needs a session's
// START for that, and does not count the first one as a restart.
std::string restart_events() {
  const std::string start = framed(Message().part(7, Message().whole(1, 1)).bytes());
  return start + start;
}

}  // namespace

std::string scalars_event(int step, double seconds,
                          std::span<const std::pair<std::string, double>> scalars) {
  Message summary;
  for (const auto& [tag, value] : scalars)
    summary.part(1, Message().text(1, tag).real(2, static_cast<float>(value)));
  return framed(Message().real(1, seconds).whole(2, step).part(5, summary).bytes());
}

EventsUpdate events_update(std::string_view present, std::string_view steps) {
  const std::string heading = header_event();
  if (!present.starts_with(heading)) return {0, heading + std::string(steps)};
  const std::string restart = restart_events();
  const std::size_t whole = intact_length(present);
  const std::size_t last_restart = present.substr(0, whole).rfind(restart);
  const std::size_t start =
      last_restart == std::string_view::npos ? heading.size() : last_restart + restart.size();
  // A partly written record stays if it is the right one, and is cut off otherwise.
  for (const std::size_t end : {present.size(), whole}) {
    if (steps.starts_with(present.substr(start, end - start)))
      return {end, std::string(steps.substr(end - start))};
  }
  return {whole, restart + std::string(steps)};
}

}  // namespace tengen
