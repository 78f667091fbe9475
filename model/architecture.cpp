#include "model/architecture.h"

#include <fmt/format.h>

#include "model/lines/architecture.h"
#include "model/pairs/architecture.h"
#include "model/resnet/architecture.h"

namespace tengen {

const Architecture& architecture_of(NetKind kind) {
  static const std::array<Architecture, kNetKindNames.size()> all = {
      lines::architecture(), resnet::architecture(), pairs::architecture()};
  return all[static_cast<int>(kind)];
}

std::string to_string(const NetShape& shape) {
  const auto depth = architecture_of(shape.kind).depth;
  std::string text = fmt::format("{} {}x{}", name_of(shape.kind), shape.*depth, shape.channels);
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    const bool is_told = size.member == depth || size.member == &NetShape::channels;
    if (!is_told && shape.*size.member != NetShape().*size.member)
      text += fmt::format(" {}={}", size.name, shape.*size.member);
  }
  return text;
}

}  // namespace tengen
