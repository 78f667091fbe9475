#include "support/zeroed_array.h"

#include <cstring>
#include <new>

#include "support/platform/system.h"

namespace tengen {
namespace {

// Smaller blocks are quicker to fill than to map. calloc would fill ones of up to 32 MiB.
constexpr std::size_t kMinMappedBytes = std::size_t{1} << 20;
constexpr std::align_val_t kBlockAlignment{64};

}  // namespace

void ZeroedRelease::operator()(void* block) const {
  if (bytes < kMinMappedBytes) return operator delete(block, kBlockAlignment);
  free_pages(block, bytes);
}

ZeroedBlock zeroed_block(std::size_t bytes) {
  if (bytes < kMinMappedBytes)
    return {std::memset(operator new(bytes, kBlockAlignment), 0, bytes), {bytes}};
  void* const block = allocate_pages(bytes);
  if (block == nullptr) throw std::bad_alloc();
  return {block, {bytes}};
}

}  // namespace tengen
