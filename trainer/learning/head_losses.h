// The losses of a net's heads, as a list.
#pragma once

#include <string>
#include <vector>

namespace tengen {

struct HeadLoss {
  std::string head;
  double loss;
};
using HeadLosses = std::vector<HeadLoss>;

}  // namespace tengen
