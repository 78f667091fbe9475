// A net as a list of named tensors. Files, the optimizer, growth and the ranks need no more.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

// Only training that has diverged gets near this. Beyond it, baking a table could overflow.
inline constexpr float kLargestWeight = 1e9F;

// How the optimizer moves a tensor. One that SOAP moves is a layer's weights, and takes along the
// bias that follows it.
enum class Update : std::uint8_t { Adam, Muon, Soap };

struct TensorSpec {
  std::string name;
  // A layer's weights are [outputs, inputs, ...], as in PyTorch.
  std::vector<std::int64_t> shape;
  // A new net draws each entry uniformly from within `spread` of `centre`.
  float centre = 0;
  float spread = 0;
  // Its rows, as a table of like cases, all begin as the first.
  bool starts_in_equal_rows = false;
  // Training keeps each entry within this of zero.
  float limit = std::numeric_limits<float>::infinity();
  Update update = Update::Adam;
  // A factor for its learning rate.
  float rate = 1;
  // Its inputs are so many runs of equal length, each of which grows at its own end.
  int input_runs = 1;
  // Whether its layer, if this is zero, passes its input on unchanged.
  bool mutes_layer = false;
  // Whether its outputs count without a further layer, so that new ones must begin at zero.
  bool is_read_directly = false;
  // Where it lies in the net's flat list of weights.
  std::size_t offset = 0;
  std::size_t size = 0;
};

struct Layout {
  std::vector<TensorSpec> tensors;
  // The weights that gradients train come first; the rest are batch-norm statistics.
  std::size_t trained_size = 0;
  std::size_t size = 0;

  // Null if there is none.
  const TensorSpec* find(std::string_view name) const;
  const TensorSpec& operator[](std::string_view name) const;
};

// What its functions return lasts until the next call.
class LayoutBuilder {
 public:
  // For the tensors that are added from now on.
  float limit = TensorSpec().limit;
  float rate = 1;
  Update matrices = Update::Muon;

  TensorSpec& add(std::string name, std::vector<std::int64_t> shape, float centre, float spread);
  // With a gain of 1 a layer followed by ReLU keeps the scale of its input.
  TensorSpec& add_weight(const std::string& layer, const std::vector<std::int64_t>& shape,
                         float gain);
  // With a bias. It returns the weight.
  TensorSpec& add_linear(const std::string& layer, int outputs, int inputs, float gain = 1);
  // One that no gradient trains.
  void add_statistic(std::string name, int length, float start);

  Layout finish();

 private:
  Layout layout_;
  std::vector<TensorSpec> statistics_;
};

}  // namespace tengen
