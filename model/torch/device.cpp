#include "model/torch/device.h"

#include <torch/version.h>

#include "model/torch/gpu.h"
#include "support/text.h"

namespace tengen {

Device open_device(std::string_view name, int local_rank) {
  constexpr std::string_view kNumbered = "cuda:";
  const std::string wanted = lower_case(trim(name));
  if (wanted == "cpu") return {};
  const std::optional<int> number = wanted.starts_with(kNumbered)
                                        ? to_number<int>(wanted.substr(kNumbered.size()))
                                        : std::nullopt;
  if (wanted != "cuda" && !number) throw InputError("{} is not cpu, cuda or cuda:N", quote(name));
  const std::vector<std::string> cards = gpu_names();
  const int count = static_cast<int>(cards.size());
  const int card = number.value_or(local_rank % count);
  if (card < 0 || card >= count)
    throw InputError("there is no GPU {}; this machine's are numbered 0 to {}", card, count - 1);
  return {card, cards[card]};
}

std::unique_ptr<DeviceStream> open_stream(const Device& device, StreamUse use) {
  return device.gpu ? gpu_stream(*device.gpu, use) : std::make_unique<DeviceStream>();
}

std::string torch_version() {
  return std::string(TORCH_VERSION) + (has_cuda() ? " with CUDA" : "");
}

}  // namespace tengen
