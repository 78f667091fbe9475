#include "model/cuda/program.h"

#include <Eigen/Core>
#include <cstring>
#include <utility>

namespace tengen {
namespace {

static_assert(kLinkSlots == 1 + kMostPairsOfASite && kDirections == kQuad);
static_assert(sizeof(KernelPair) == sizeof(SitePair));

// Adds room for a step's result to `extent`, and returns its place.
Extent make_room(Extent& extent, const Step& step) {
  const Extent place = extent;
  (step.is_per_site ? extent.per_site : extent.per_position) += step.width;
  return place;
}

}  // namespace

bool has_kernels(const Plan& plan) {
  return plan.reads_patterns() && !plan.has_gates &&
         std::ranges::all_of(plan.steps, [](const Step& step) {
           return step.is_output() || (step.width % kQuad == 0 && step.width <= kWidestKernelStep);
         });
}

KernelProgram::KernelProgram(Plan source, bool learns) : plan(std::move(source)) {
  for (const TensorSpec& spec : plan.layout.tensors) {
    offsets[spec.name] = tensors_size;
    tensors_size += static_cast<int>(spec.size + kQuad - 1) / kQuad * kQuad;
  }
  weights_size = tensors_size;
  const auto tensor_named = [&](const std::string& name) {
    return offsets.contains(name) ? offsets.at(name) : kNoWeights;
  };
  // The steps whose places no later step has taken.
  std::vector<int> holders;
  for (int number = 0; const Step& step : plan.steps) {
    KernelStep& made = steps.emplace_back(KernelStep{step.operation,
                                                     step.is_per_site,
                                                     step.relu,
                                                     step.width,
                                                     step.input,
                                                     step.residual,
                                                     step.context,
                                                     {}});
    const auto spent = std::ranges::find_if(holders, [&](int other) {
      return !learns && plan.last_reader(other) < number && steps[other].width == step.width &&
             steps[other].is_per_site == step.is_per_site;
    });
    if (spent != holders.end()) {
      made.place = steps[std::exchange(*spent, number)].place;
    } else {
      made.place = make_room(step.is_output() ? outputs : features, step);
      holders.push_back(number);
    }
    const bool is_layer =
        step.operation == Operation::Linear || step.operation == Operation::Output;
    made.weights = tensor_named(is_layer ? step.name + ".weight" : step.name);
    made.bias = tensor_named(step.name + ".bias");
    if (step.operation == Operation::Linear) {
      made.transposed = weights_size;
      weights_size += step.width * steps[step.input].width;
    }
    ++number;
  }
  // All results with one row come first.
  for (KernelStep& step : steps) {
    if (!step.is_per_site) step.place.per_site = 0;
    if (step.is_per_site)
      step.place.per_position = (step.width == 1 ? outputs : features).per_position;
  }
}

std::vector<float> KernelProgram::pack_weights(const Net& net) const {
  std::vector<float> packed(weights_size);
  for (const TensorSpec& spec : plan.layout.tensors)
    std::ranges::copy(net.tensor(spec.name), &packed[offsets.at(spec.name)]);
  for (const KernelStep& step : steps) {
    if (step.transposed == kNoWeights) continue;
    const int inputs = steps[step.input].width;
    Eigen::MatrixXf::Map(&packed[step.transposed], step.width, inputs) =
        Eigen::MatrixXf::Map(&packed[step.weights], inputs, step.width).transpose();
  }
  return packed;
}

void KernelProgram::unpack_gradient(std::span<const float> packed,
                                    std::span<float> gradient) const {
  for (const TensorSpec& spec : plan.layout.tensors)
    std::ranges::copy(packed.subspan(offsets.at(spec.name), spec.size), &gradient[spec.offset]);
}

void KernelBatch::clear() {
  positions.clear();
  sites.clear();
  pairs.clear();
  site_sets.clear();
}

void KernelBatch::add(const NetInput& input) {
  const auto first_site = static_cast<int>(sites.size());
  const auto first_pair = static_cast<int>(pairs.size());
  positions.push_back({first_site, input.count, first_pair});
  site_sets.push_back(input.set);
  sites.resize(first_site + input.count);
  for (int number = 0; number < input.count; ++number) {
    KernelSite& site = sites[first_site + number];
    std::memcpy(&site.patterns, &input.patterns[number], sizeof site.patterns);
    site.first_pair = input.first_pairs[number];
    site.pairs = static_cast<std::uint8_t>(input.first_pairs[number + 1] - site.first_pair);
    site.is_forbidden = input.observation->forbidden.contains(input.points[number]);
  }
  const std::size_t count = input.first_pairs[input.count];
  pairs.resize(first_pair + count);
  if (count > 0) std::memcpy(&pairs[first_pair], input.pairs.data(), count * sizeof(KernelPair));
}

std::size_t KernelBatch::output_offset(const KernelProgram& program, std::size_t position,
                                       int step) const {
  return offset_of(program.outputs, program.steps[step].place, static_cast<int>(position),
                   positions[position]);
}

}  // namespace tengen
