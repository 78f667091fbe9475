// A net's weights as a list of named tensors, which is all that files, the optimizer and growth
// need.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace tengen {

// Only training that has diverged gets near this. Beyond it, computing the pattern table could
// overflow.
inline constexpr float kLargestWeight = 1e9F;

// How the optimizer moves a tensor. SOAP moves a layer's weights together with the bias that
// follows them.
enum class Update : std::uint8_t { Adam, Muon, Soap };

struct TensorSpec {
  std::string name;
  // A layer's weights are [outputs, inputs, ...], as in PyTorch.
  std::vector<std::int64_t> shape;
  // A new net draws each entry uniformly from within `spread` of `centre`.
  float centre = 0;
  float spread = 0;
  // Whether all its rows begin as copies of the first.
  bool starts_in_equal_rows = false;
  // Training keeps each entry within this of zero.
  float limit = std::numeric_limits<float>::infinity();
  Update update = Update::Adam;
  // A factor for its learning rate.
  float rate = 1;
  // Its inputs are this many concatenated parts, each of which grows at its own end.
  int input_runs = 1;
  // Whether it begins at zero when it is new in a grown net, so that its layer changes nothing.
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

// The references that its functions return last until the next call.
class LayoutBuilder {
 public:
  // The limit of the tensors that are added from now on.
  float limit = TensorSpec().limit;

  TensorSpec& add(std::string name, std::vector<std::int64_t> shape, float centre = 0,
                  float spread = 0);
  // Adds LAYER.weight, with He's initialisation times `gain`.
  TensorSpec& add_weight(const std::string& layer, const std::vector<std::int64_t>& shape,
                         float gain);
  // Adds a batch-norm statistic, which no gradient trains.
  void add_statistic(std::string name, int length, float start);
  // Moves the last `count` tensors to before the one of this name.
  void move_last_before(int count, std::string_view name);
  TensorSpec& operator[](std::string_view name) { return *place_of(name); }

  Layout finish();

 private:
  std::vector<TensorSpec>::iterator place_of(std::string_view name);

  std::vector<TensorSpec> tensors_;
  std::vector<TensorSpec> statistics_;
};

}  // namespace tengen
