// The optimizer's part of a run's state file. Reading it needs no LibTorch.
#pragma once

#include "model/tensor_file.h"
#include "trainer/learning/optimizer.h"

namespace tengen {

// The learner of every state that names no other.
inline constexpr const char* kNetLearnerName = "tengen";

// Pointers to the optimizer's lists of floats, with their names in the file.
auto optimizer_tensors(auto& optimizer) {
  std::vector tensors = {std::pair("weights", &optimizer.current.weights),
                         std::pair("average", &optimizer.average.weights),
                         std::pair("first_moment", &optimizer.first_moment),
                         std::pair("second_moment", &optimizer.second_moment)};
  if (!optimizer.bases.empty()) tensors.emplace_back("bases", &optimizer.bases);
  return tensors;
}

TensorFile save_optimizer(const Optimizer& optimizer);
Optimizer load_optimizer(const TensorFile& file, const Config& config);

}  // namespace tengen
