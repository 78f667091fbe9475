#include "model/shape.h"

#include <algorithm>

namespace tengen {

bool NetShape::operator==(const NetShape& other) const {
  return kind == other.kind && std::ranges::all_of(sizes_of(kind), [&](const ShapeSize& size) {
           return this->*size.member == other.*size.member;
         });
}

std::vector<ShapeSize> sizes_of(NetKind kind) {
  std::vector<ShapeSize> sizes;
  for (const ShapeSize& size : kShapeSizes) {
    if ((size.kinds & kinds(kind)) != 0) sizes.push_back(size);
  }
  return sizes;
}

}  // namespace tengen
