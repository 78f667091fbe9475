// A net's weights, what it was trained for, and its file.
#pragma once

#include <filesystem>
#include <span>

#include "model/architecture.h"
#include "search/evaluator.h"

namespace tengen {

struct Net {
  // It also plays the same game on any other board.
  Rules rules;
  NetShape shape;
  Layout layout;
  std::vector<float> weights;
  int generation = 0;
  // Whether it was trained with exact tactics, which is how it plays unless told otherwise.
  bool tactics = true;
  // Whether its policy learnt PUCT's visit counts, and not Gumbel's much sharper targets.
  bool visit_targets = false;

  std::span<const float> tensor(std::string_view name) const {
    const TensorSpec& spec = layout[name];
    return std::span(weights).subspan(spec.offset, spec.size);
  }
};

Net random_net(const Rules& rules, const NetShape& shape, std::uint64_t seed);

// An InputError unless `rules` is the net's game, on any board.
void check_plays(const Net& net, const Rules& rules);

std::string encode_net(const Net& net);
Net decode_net(std::string_view bytes);

// Where a run keeps its newest net.
inline constexpr std::string_view kLatestNetName = "latest.safetensors";

// `path` is a net file or a run's directory.
Net load_net(const std::filesystem::path& path);

}  // namespace tengen
