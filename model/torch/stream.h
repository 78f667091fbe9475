// A queue of work on a device, which runs beside that of other queues. Only for use within model/.
#pragma once

#include "model/cuda/arguments.h"
#include "model/torch/tensors.h"

namespace tengen {

// A GPU gives play priority, since a search waits for each answer.
enum class StreamUse : std::uint8_t { Play, Learning };

// This base class is the CPU's stream, which does everything at once. A stream serves one thread
// at a time.
class DeviceStream {
 public:
  virtual ~DeviceStream() = default;

  virtual at::Device device() const { return at::kCPU; }
  // LibTorch's operations in `work` join the queue, and the memory that they take is the stream's.
  virtual void queue(const std::function<void()>& work) { work(); }
  virtual void launch(Pass pass, const KernelArguments& arguments) {
    emulate_kernel(pass, arguments);
  }
  // Sleeps until the queue is empty.
  virtual void wait() {}
};

std::unique_ptr<DeviceStream> open_stream(const Device& device, StreamUse use);

}  // namespace tengen
