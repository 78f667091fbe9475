// Writes a Protocol Buffers message, field by field. ONNX and TensorBoard each need a handful of
// fields, for which their own libraries would add a code generator to the build.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tengen {

static_assert(std::endian::native == std::endian::little);

template <class Numbers>
std::string_view bytes_of(const Numbers& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()};
}

class Message {
 public:
  Message& whole(int field, std::int64_t number) { return varint(field << 3).varint(number); }
  template <class Real>
  Message& real(int field, Real number) {
    varint(field << 3 | (sizeof number == 8 ? 1 : 5)).bytes_ += bytes_of(std::span(&number, 1));
    return *this;
  }
  Message& text(int field, std::string_view bytes) {
    varint(field << 3 | 2).varint(bytes.size()).bytes_ += bytes;
    return *this;
  }
  Message& part(int field, const Message& message) { return text(field, message.bytes_); }

  const std::string& bytes() const { return bytes_; }

 private:
  Message& varint(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
    return *this;
  }

  std::string bytes_;
};

}  // namespace tengen
