#include "model/net.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/tensor_file.h"
#include "support/files.h"
#include "support/random.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr FileFormat kNetFormat = {"tengen-net", 1};

int read_count(const TensorFile& file, const std::string& key, int low, int high) {
  return at_place(key, [&] { return parse_number(file.text(key), low, high); });
}

}  // namespace

Net random_net(const Rules& rules, const NetShape& shape, std::uint64_t seed) {
  Net net{rules, shape, layout_of(shape), {}};
  Random random(seed);
  for (const TensorSpec& spec : net.layout.tensors) {
    for (std::size_t index = 0; index < spec.size; ++index) {
      net.weights.push_back(spec.centre +
                            spec.spread * static_cast<float>(2 * random.uniform() - 1));
    }
  }
  return net;
}

void check_plays(const Net& net, const Rules& rules) {
  if (net.rules.same_game(rules)) return;
  throw InputError("this net plays {}, on any size of board, but not {}", to_string(net.rules),
                   to_string(rules));
}

std::string encode_net(const Net& net) {
  TensorFile file;
  file.metadata = {{"game", to_string(net.rules)},
                   {"kind", std::string(kNetKindNames[static_cast<int>(net.shape.kind)])},
                   {"channels", std::to_string(net.shape.channels)},
                   {"generation", std::to_string(net.generation)}};
  if (net.shape.kind == NetKind::Resnet) {
    file.metadata["blocks"] = std::to_string(net.shape.blocks);
  } else {
    file.metadata["layers"] = std::to_string(net.shape.layers);
  }
  if (!net.tactics) file.metadata["tactics"] = "off";
  if (net.visit_targets) file.metadata["visit_targets"] = "on";
  for (const TensorSpec& spec : net.layout.tensors) {
    const auto values = net.tensor(spec.name);
    file.tensors[spec.name] = {spec.shape, {values.begin(), values.end()}};
  }
  return encode_tensor_file(file, kNetFormat);
}

Net decode_net(std::string_view bytes) {
  const TensorFile file = decode_tensor_file(bytes, kNetFormat);
  Net net;
  net.rules = parse_rules(file.text("game"));
  net.shape.kind = static_cast<NetKind>(parse_choice(file.text("kind"), kNetKindNames));
  net.shape.channels = read_count(file, "channels", 1, kMaxChannels);
  if (net.shape.kind == NetKind::Resnet) {
    net.shape.blocks = read_count(file, "blocks", 1, kMaxBlocks);
  } else {
    net.shape.layers = read_count(file, "layers", 0, kMaxLayers);
  }
  net.generation = read_count(file, "generation", 0, std::numeric_limits<int>::max());
  net.tactics = !file.metadata.contains("tactics") || parse_switch(file.text("tactics"));
  net.visit_targets =
      file.metadata.contains("visit_targets") && parse_switch(file.text("visit_targets"));
  net.layout = layout_of(net.shape);
  for (const TensorSpec& spec : net.layout.tensors) {
    const std::vector<float>& values = file.values(spec.name, spec.shape);
    if (std::ranges::any_of(values, [](float value) { return std::abs(value) > kLargestWeight; }))
      throw InputError("its tensor '{}' has a weight beyond {}", spec.name, kLargestWeight);
    net.weights.insert(net.weights.end(), values.begin(), values.end());
  }
  return net;
}

Net load_net(const std::filesystem::path& path) {
  const bool is_run = std::filesystem::is_directory(path);
  const std::filesystem::path file = is_run ? path / kLatestNetName : path;
  if (is_run && !std::filesystem::exists(file)) {
    throw InputError("{} is not a run: it has no {}", path.string(), kLatestNetName);
  }
  const std::string bytes = read_file(file, kMaxTensorFileBytes);
  return at_place(file.string(), [&] { return decode_net(bytes); });
}

}  // namespace tengen
