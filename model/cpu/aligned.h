// Numbers that are aligned for any vector instructions.
#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace tengen {

template <class Number>
class Aligned {
 public:
  struct Unset {};

  // The numbers begin at zero, unless the tag leaves them unset.
  explicit Aligned(std::size_t size) : Aligned(size, Unset()) {
    std::fill_n(values_.get(), size, Number());
  }
  Aligned(std::size_t size, Unset /*tag*/) : values_(hwy::AllocateAligned<Number>(size)) {
    if (!values_) throw std::bad_alloc();
  }

  Number* data() { return values_.get(); }
  const Number* data() const { return values_.get(); }

 private:
  hwy::AlignedFreeUniquePtr<Number[]> values_;  // NOLINT(modernize-avoid-c-arrays)
};

using Shorts = Aligned<std::int16_t>;

}  // namespace tengen
