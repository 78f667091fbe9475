#include "model/growth.h"

#include <algorithm>

#include "support/error.h"

namespace tengen {

namespace {

// Moves a net's weights to their places in the list `into` of a larger one, and puts zeros wherever
// its weights must start so.
void transplant(const Layout& from, std::span<const float> values, const Layout& to,
                std::span<float> into) {
  for (const TensorSpec& spec : to.tensors) {
    float* const target = &into[spec.offset];
    const TensorSpec* const old = from.find(spec.name);
    if (old == nullptr) {
      if (spec.mutes_layer) std::fill_n(target, spec.size, 0.0F);
      continue;
    }
    const std::size_t runs = old->shape[0] * old->input_runs;
    const std::size_t old_length = old->size / runs;
    const std::size_t length = spec.size / (spec.shape[0] * spec.input_runs);
    std::fill_n(target, spec.is_read_directly ? spec.size : runs * length, 0.0F);
    for (std::size_t run = 0; run < runs; ++run)
      std::copy_n(&values[old->offset + run * old_length], old_length, target + run * length);
  }
}

}  // namespace

bool can_grow(const NetShape& from, const NetShape& to) {
  return from.kind == to.kind && std::ranges::all_of(sizes_of(to.kind), [&](const ShapeSize& size) {
           return size.grows ? from.*size.member <= to.*size.member
                             : from.*size.member == to.*size.member;
         });
}

Net grown(const Net& net, const NetShape& shape, std::uint64_t seed) {
  if (!std::ranges::equal(net.plan.layout.tensors, layout_of(net.shape, net.rules).tensors, {},
                          &TensorSpec::name, &TensorSpec::name))
    throw InputError("a net cannot grow unless it has the plan of its shape");
  Net fresh = random_net(net.rules, shape, seed);
  transplant(net.plan.layout, net.weights, fresh.plan.layout, fresh.weights);
  Net child = net;
  child.shape = shape;
  child.plan = std::move(fresh.plan);
  child.weights = std::move(fresh.weights);
  return child;
}

}  // namespace tengen
