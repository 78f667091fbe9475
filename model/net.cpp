#include "model/net.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "game/plugin/plugin.h"
#include "model/user_net.h"
#include "support/files.h"
#include "support/random.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr FileFormat kNetFormat = {"tengen-net", 4};
constexpr std::string_view kUserKind = "user";

// The oldest version that can hold this shape, so that older engines play every net that they can.
int version_for(const NetShape& shape) {
  int version = shape.kind == NetKind::Cells ? 3 : shape.kind == NetKind::Pairs ? 2 : 1;
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    if (shape.*size.member != NetShape().*size.member)
      version = std::max(version, size.first_version);
  }
  return version;
}

auto read_net_file(const std::filesystem::path& path, const auto& decode) {
  const bool is_run = std::filesystem::is_directory(path);
  const std::filesystem::path file = is_run ? path / kLatestNetName : path;
  if (is_run && !std::filesystem::exists(file)) {
    throw InputError("{} is not a run: it has no {}", path.string(), kLatestNetName);
  }
  const std::string bytes = read_tensor_file(file, kNetFormat);
  return at_place(file.string(), [&] { return decode(bytes); });
}

// What a file says of any kind of net.
void write_labels(const Net& net, TensorFile& file, const std::string& prefix) {
  file.metadata[prefix + "game"] = to_string(net.rules);
  file.metadata[prefix + "generation"] = std::to_string(net.generation);
  if (net.samples) file.metadata[prefix + "samples"] = std::to_string(*net.samples);
  if (!net.tactics) file.metadata[prefix + "tactics"] = "off";
  if (net.visit_targets) file.metadata[prefix + "visit_targets"] = "on";
}

Net read_labels(const TensorFile& file, const std::string& prefix) {
  const auto has = [&](const char* key) { return file.metadata.contains(prefix + key); };
  Net net;
  net.rules = parse_rules(file.text(prefix + "game"));
  net.generation =
      static_cast<int>(file.count(prefix + "generation", 0, std::numeric_limits<int>::max()));
  net.samples = has("samples") ? std::optional(file.count(prefix + "samples")) : std::nullopt;
  net.tactics = !has("tactics") || parse_switch(file.text(prefix + "tactics"));
  net.visit_targets = has("visit_targets") && parse_switch(file.text(prefix + "visit_targets"));
  return net;
}

}  // namespace

Net random_net(const Rules& rules, const NetShape& shape, std::uint64_t seed) {
  return random_net(rules, shape, plan_of(shape, rules), seed);
}

Net random_net(const Rules& rules, const NetShape& shape, Plan plan, std::uint64_t seed) {
  Net net{rules, shape, std::move(plan), {}};
  Random random(seed);
  for (const TensorSpec& spec : net.plan.layout.tensors) {
    const std::size_t drawn = spec.size / (spec.starts_in_equal_rows ? spec.shape[0] : 1);
    for (std::size_t index = 0; index < spec.size; ++index) {
      net.weights.push_back(
          index < drawn ? spec.centre + spec.spread * static_cast<float>(2 * random.uniform() - 1)
                        : net.weights[spec.offset + index - drawn]);
    }
  }
  return net;
}

void check_suits(const NetShape& shape, const Rules& rules) {
  if (rules.has_rows() || (kinds(shape.kind) & kPatternKinds) == 0) return;
  throw InputError("net.kind is {}, which reads rows, and {} has none; use cells or resnet",
                   name_of(shape.kind), to_string(rules));
}

std::string describe(const Net& net) {
  return net.user ? printable(net.user->name) : to_string(net.shape);
}

void check_plays(const Net& net, const Rules& rules) {
  if (net.user) check_can_run(*net.user);
  if (net.rules.same_game(rules)) return;
  throw InputError("this net plays {}, on any size of board, but not {}", to_string(net.rules),
                   to_string(rules));
}

void write_shape(const NetShape& shape, TensorFile& file, const std::string& prefix) {
  file.metadata[prefix + "kind"] = name_of(shape.kind);
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    if (size.first_version <= version_for(shape))
      file.metadata[prefix + std::string(size.name)] = std::to_string(shape.*size.member);
  }
}

NetShape read_shape(const TensorFile& file, const std::string& prefix) {
  NetShape shape{static_cast<NetKind>(parse_choice(file.text(prefix + "kind"), kNetKindNames))};
  for (const ShapeSize& size : sizes_of(shape.kind)) {
    const std::string key = prefix + std::string(size.name);
    if (size.first_version == 1 || file.metadata.contains(key))
      shape.*size.member = static_cast<int>(file.count(key, size.least, size.most));
  }
  return shape;
}

void write_net(const Net& net, TensorFile& file, const std::string& prefix) {
  write_labels(net, file, prefix);
  write_shape(net.shape, file, prefix);
  for (const TensorSpec& spec : net.plan.layout.tensors) {
    const auto values = net.tensor(spec.name);
    file.tensors[prefix + spec.name] = {spec.shape, {values.begin(), values.end()}};
  }
}

Net read_net(const TensorFile& file, const std::string& prefix) {
  Net net = read_labels(file, prefix);
  net.shape = read_shape(file, prefix);
  check_suits(net.shape, net.rules);
  net.plan = plan_of(net.shape, net.rules);
  for (const TensorSpec& spec : net.plan.layout.tensors) {
    const auto stored = file.tensors.find(prefix + spec.name);
    if (is_plugin(to_string(net.rules)) && stored != file.tensors.end() &&
        stored->second.shape != spec.shape)
      throw InputError("it does not fit its game, whose planes or displacements must have changed");
    const std::vector<float>& values = file.values(prefix + spec.name, spec.shape);
    if (std::ranges::any_of(values, [](float value) { return std::abs(value) > kLargestWeight; }))
      throw InputError("its tensor '{}' has a weight beyond {}", spec.name, kLargestWeight);
    net.weights.insert(net.weights.end(), values.begin(), values.end());
  }
  return net;
}

std::string encode_net(const Net& net) {
  if (net.user) {
    TensorFile file = net.user->weights;
    write_labels(net, file, "");
    file.metadata["kind"] = kUserKind;
    file.metadata["model"] = net.user->name;
    file.metadata["parameters"] = std::to_string(net.user->parameters);
    return encode_tensor_file(file, kNetFormat);
  }
  TensorFile file;
  write_net(net, file);
  return encode_tensor_file(file, {kNetFormat.name, version_for(net.shape)});
}

Net decode_net(std::string_view bytes, UserNets user_nets) {
  TensorFile file = decode_tensor_file(bytes, kNetFormat);
  if (file.text("kind") != kUserKind) return read_net(file);
  Net net = read_labels(file, "");
  UserNet user{.name = file.text("model"), .parameters = file.count("parameters")};
  user.weights = std::move(file);
  user.weights.metadata.clear();
  net.user = std::make_shared<const UserNet>(std::move(user));
  if (user_nets == UserNets::Refused) refuse_user_net(net);
  return net;
}

Net load_net(const std::filesystem::path& path, UserNets user_nets) {
  return read_net_file(path, [&](std::string_view bytes) { return decode_net(bytes, user_nets); });
}

TensorFile load_user_weights(const std::filesystem::path& path) {
  return read_net_file(path, [](std::string_view bytes) {
    TensorFile file = decode_tensor_file(bytes, kNetFormat);
    if (file.text("kind") == kUserKind) return file;
    throw InputError("it is one of Tengen's own nets, whose weights fit no module");
  });
}

}  // namespace tengen
