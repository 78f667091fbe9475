#include "exports/events.h"

#include <array>

#include "exports/message.h"

namespace tengen {
namespace {

// CRC-32C, scrambled as TensorFlow's records have it.
std::array<std::uint32_t, 1> masked_checksum(std::string_view bytes) {
  std::uint32_t sum = ~0U;
  for (const unsigned char byte : bytes) {
    sum ^= byte;
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0x82F63B78;
  }
  return {std::rotr(~sum, 15) + 0xA282EAD8};
}

std::string framed(const Message& event) {
  const std::string length(bytes_of(std::array<std::uint64_t, 1>{event.bytes().size()}));
  std::string record;
  for (const std::string& part : {length, event.bytes()})
    record.append(part).append(bytes_of(masked_checksum(part)));
  return record;
}

}  // namespace

// The fields' numbers are those of event.proto and summary.proto.
std::string events_heading() { return framed(Message().text(3, "brain.Event:2")); }

std::string scalars_event(int step, double seconds,
                          std::span<const std::pair<std::string, double>> scalars) {
  Message summary;
  for (const auto& [tag, value] : scalars)
    summary.part(1, Message().text(1, tag).real(2, static_cast<float>(value)));
  return framed(Message().real(1, seconds).whole(2, step).part(5, summary));
}

}  // namespace tengen
