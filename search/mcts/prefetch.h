// Asks the processor to bring memory into its cache, without waiting for it.
#pragma once

#include <cstddef>

namespace tengen {

inline void prefetch_bytes(const void* first, std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64;
  const char* const begin = static_cast<const char*>(first);
  for (std::size_t offset = 0; offset < bytes; offset += kCacheLine)
    __builtin_prefetch(begin + offset);
  __builtin_prefetch(begin + bytes);
}

}  // namespace tengen
