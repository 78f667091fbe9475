// A plan, a net's weights and a batch of positions in the forms that the kernels read.
#pragma once

#include <map>

#include "model/cuda/arguments.h"
#include "model/input/reader.h"
#include "model/net.h"

namespace tengen {

// LibTorch's own operations run the other plans.
bool has_kernels(const Plan& plan);

struct KernelProgram {
  // Unless it `learns`, a step's result gives up its place once it has been read.
  KernelProgram(Plan source, bool learns);

  // The net must have the plan's tensors.
  std::vector<float> pack_weights(const Net& net) const;
  void unpack_gradient(std::span<const float> packed, std::span<float> gradient) const;

  Plan plan;
  std::vector<KernelStep> steps;
  Extent features;
  Extent outputs;
  // Where each tensor lies among the packed weights. The transposes follow them all.
  std::map<std::string, int, std::less<>> offsets;
  int tensors_size = 0;
  int weights_size = 0;
};

struct KernelBatch {
  void clear();
  void add(const NetInput& input);

  std::size_t size_of(Extent extent) const {
    return extent.per_position * positions.size() + extent.per_site * sites.size();
  }
  // Where a position's result of an Output or Dot step begins among the batch's outputs.
  std::size_t output_offset(const KernelProgram& program, std::size_t position, int step) const;

  std::vector<KernelPosition> positions;
  std::vector<KernelSite> sites;
  std::vector<KernelPair> pairs;
  // Each position's sites. Only the host reads them.
  std::vector<PointSet> site_sets;
};

}  // namespace tengen
