#include "model/plan/shape.h"

#include <fmt/format.h>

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

std::string to_string(const NetShape& shape) {
  const auto depth = depth_of(shape.kind);
  std::string text = fmt::format("{} {}x{}", name_of(shape.kind), shape.*depth, shape.channels);
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    const bool is_named = size.member == depth || size.member == &NetShape::channels;
    if (!is_named && shape.*size.member != NetShape().*size.member)
      text += fmt::format(" {}={}", size.name, shape.*size.member);
  }
  return text;
}

}  // namespace tengen
