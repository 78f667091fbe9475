#include "trainer/run_state.h"

#include <limits>

#include "model/tensor_file.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr FileFormat kStateFormat = {"tengen-run", 1};

template <class MaybeConstOptimizer>
auto tensors_of(MaybeConstOptimizer& optimizer) {
  return std::array{std::pair("weights", &optimizer.current.weights),
                    std::pair("average", &optimizer.average.weights),
                    std::pair("first_moment", &optimizer.first_moment),
                    std::pair("second_moment", &optimizer.second_moment)};
}

template <class Number>
Number read_count(const TensorFile& file, const std::string& key) {
  return parse_number<Number>(file.text(key), 0, std::numeric_limits<Number>::max());
}

}  // namespace

std::string encode_state(const RunState& state) {
  const Optimizer& optimizer = state.optimizer;
  TensorFile file;
  file.metadata = {{"game", to_string(optimizer.current.rules)},
                   {"net", to_string(optimizer.current.shape)},
                   {"steps", std::to_string(optimizer.steps)},
                   {"samples", std::to_string(optimizer.samples)},
                   {"window_start", std::to_string(state.window_start)},
                   {"metrics", to_json(state.metrics)}};
  for (const auto& [name, values] : tensors_of(optimizer))
    file.tensors[name] = {{std::ssize(*values)}, *values};
  return encode_tensor_file(file, kStateFormat);
}

RunState decode_state(std::string_view bytes, const Rules& rules, const NetShape& shape) {
  const TensorFile file = decode_tensor_file(bytes, kStateFormat);
  if (file.text("game") != to_string(rules) || file.text("net") != to_string(shape)) {
    throw InputError("it is for game {} and net {}, but config.yaml now says {} and {}",
                     quote(file.text("game")), quote(file.text("net")), to_string(rules),
                     to_string(shape));
  }
  RunState state{Optimizer(random_net(rules, shape, 0)), parse_metrics(file.text("metrics")),
                 read_count<int>(file, "window_start")};
  Optimizer& optimizer = state.optimizer;
  for (const auto& [name, values] : tensors_of(optimizer))
    *values = file.values(name, {std::ssize(*values)});
  optimizer.steps = read_count<std::int64_t>(file, "steps");
  optimizer.samples = read_count<std::int64_t>(file, "samples");
  optimizer.average.generation = state.metrics.generation;
  return state;
}

}  // namespace tengen
