// Where LibTorch does its work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tengen {

struct Device {
  // CUDA's number for the card; nothing for the CPU.
  std::optional<int> gpu{};
  std::string name = "cpu";
};

// `name` is cpu, cuda or cuda:N. Plain cuda gives the ranks of one machine its cards in turn. A GPU
// that is not there is an InputError.
Device open_device(std::string_view name, int local_rank = 0);

// Such as "2.10.0 with CUDA".
std::string torch_version();

}  // namespace tengen
