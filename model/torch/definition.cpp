#include "model/torch/definition.h"

#include "model/lines/definition.h"
#include "model/pairs/definition.h"
#include "model/resnet/definition.h"

namespace tengen {

const Definition& definition_of(NetKind kind) {
  static const std::array<Definition, kNetKindNames.size()> all = {
      lines::definition(), resnet::definition(), pairs::definition()};
  return all[static_cast<int>(kind)];
}

}  // namespace tengen
