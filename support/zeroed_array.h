// A large table that costs no time to make or to clear. The system hands out its pages, already
// zero, as they are first used.
#pragma once

#include <cstddef>
#include <memory>

namespace tengen {

struct ZeroedRelease {
  std::size_t bytes;
  void operator()(void* block) const;
};
using ZeroedBlock = std::unique_ptr<void, ZeroedRelease>;

// The block is aligned to a cache line.
ZeroedBlock zeroed_block(std::size_t bytes);

// All-zero bytes must be a valid Item.
template <class Item>
class ZeroedArray {
  static_assert(std::is_trivially_destructible_v<Item> && alignof(Item) <= 64);

 public:
  explicit ZeroedArray(std::size_t size) : size_(size) { clear(); }

  void clear() {
    // Free the old block first, so that the two never need memory at once.
    block_.reset();
    block_ = zeroed_block(size_ * sizeof(Item));
  }

  std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) { return static_cast<Item*>(block_.get())[index]; }
  const Item& operator[](std::size_t index) const {
    return static_cast<Item*>(block_.get())[index];
  }

 private:
  std::size_t size_;
  ZeroedBlock block_;
};

}  // namespace tengen
