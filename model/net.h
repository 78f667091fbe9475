// A net's weights, what it was trained for, and its file.
#pragma once

#include <filesystem>
#include <span>

#include "model/plan/plan.h"
#include "search/evaluator.h"

namespace tengen {

struct TensorFile;
struct UserNet;

struct Net {
  // It also plays the same game on any other board.
  Rules rules;
  NetShape shape;
  Plan plan;
  std::vector<float> weights;
  int generation = 0;
  // Whether it was trained with exact tactics, which is how it plays unless told otherwise.
  bool tactics = true;
  // Whether its policy learnt PUCT's visit counts, and not Gumbel's much sharper targets.
  bool visit_targets = false;
  // The number of samples that it has learnt from, in any run. The first release's files do not
  // say.
  std::optional<std::int64_t> samples = 0;
  // A user's own net has this, and no shape, plan or weights. See user_net.h.
  std::shared_ptr<const UserNet> user{};

  std::span<const float> tensor(std::string_view name) const {
    const TensorSpec& spec = plan.layout[name];
    return std::span(weights).subspan(spec.offset, spec.size);
  }
};

Net random_net(const Rules& rules, const NetShape& shape, std::uint64_t seed);
// A net with another plan than its shape's own. It trains, plays and exports, but it cannot grow
// and its file cannot be read back.
Net random_net(const Rules& rules, const NetShape& shape, Plan plan, std::uint64_t seed);

// An InputError if such a net needs rows, and the game has none.
void check_suits(const NetShape& shape, const Rules& rules);

// Such as "pairs 4x32".
std::string describe(const Net& net);

// An InputError unless the net can play `rules`, which must be its game, on any board.
void check_plays(const Net& net, const Rules& rules);

// A net can be a part of a larger file, in which its keys and tensors' names begin with `prefix`.
void write_shape(const NetShape& shape, TensorFile& file, const std::string& prefix = "");
NetShape read_shape(const TensorFile& file, const std::string& prefix = "");
void write_net(const Net& net, TensorFile& file, const std::string& prefix = "");
Net read_net(const TensorFile& file, const std::string& prefix = "");

// Most uses of a net need its plan. Only those that play or describe it can take a user's net.
enum class UserNets : std::uint8_t { Refused, Accepted };

std::string encode_net(const Net& net);
Net decode_net(std::string_view bytes, UserNets user_nets = UserNets::Refused);

// Where a run keeps its newest net.
inline constexpr std::string_view kLatestNetName = "latest.safetensors";

// `path` is a net file or a run's directory.
Net load_net(const std::filesystem::path& path, UserNets user_nets = UserNets::Refused);
// The file of a user's net, with its metadata. Its game need not be loaded.
TensorFile load_user_weights(const std::filesystem::path& path);

}  // namespace tengen
