#include <mutex>

#include "model/cuda/steps.h"

namespace tengen {

void emulate_kernel(Pass pass, const KernelArguments& arguments) {
  // Backward passes add to the same gradient, which only a GPU does atomically.
  static std::mutex lock;
  const std::unique_lock held =
      pass == Pass::Backward ? std::unique_lock(lock) : std::unique_lock<std::mutex>();
  kernel::Scratch scratch{};
  for (int position = 0; position < arguments.position_count; ++position) {
    const kernel::Steps steps(arguments, position, scratch);
    pass == Pass::Forward ? steps.forward() : steps.backward();
  }
}

}  // namespace tengen
