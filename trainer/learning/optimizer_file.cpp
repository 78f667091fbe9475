#include "trainer/learning/optimizer_file.h"

namespace tengen {

TensorFile save_optimizer(const Optimizer& optimizer) {
  TensorFile file;
  file.metadata = {{"steps", std::to_string(optimizer.steps)},
                   {"samples", std::to_string(optimizer.samples)},
                   {"earlier_samples", std::to_string(optimizer.earlier_samples)},
                   {"steps_at_growth", std::to_string(optimizer.steps_at_growth)}};
  write_shape(optimizer.current.shape, file);
  for (const auto& [name, values] : optimizer_tensors(optimizer))
    file.tensors[name] = {{std::ssize(*values)}, *values};
  return file;
}

Optimizer load_optimizer(const TensorFile& file, const Config& config) {
  // In version 1 no net grew, and none brought samples with it.
  const bool is_first_version = !file.metadata.contains("kind");
  const NetShape shape = is_first_version ? config.net : read_shape(file);
  // The size is checked before that much memory is allocated.
  file.values("weights", {static_cast<std::int64_t>(layout_of(shape, config.game).size)});
  Optimizer optimizer(random_net(config.game, shape, 0));
  for (const auto& [name, values] : optimizer_tensors(optimizer))
    *values = file.values(name, {std::ssize(*values)});
  optimizer.steps = file.count("steps");
  optimizer.samples = file.count("samples");
  if (!is_first_version) optimizer.earlier_samples = file.count("earlier_samples");
  if (file.metadata.contains("steps_at_growth"))
    optimizer.steps_at_growth = file.count("steps_at_growth", 0, optimizer.steps);
  return optimizer;
}

}  // namespace tengen
