#include "model/lines/gradients.h"

#include "model/lines/plan.h"
#include "model/lines/reader.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/lines/gradients.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/sites/gradients-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

struct Neighbourhood : lines::Reading {
  // By site, where the rows of its straight and then its diagonal neighbours begin.
  std::array<std::array<std::int32_t, 8>, kMaxPoints> neighbours;
};

// A neighbour that is no site gets the row `nowhere`.
void find_neighbours(Neighbourhood& sites, int nowhere, int channels) {
  constexpr int kRow = Point::kRowSlots;
  constexpr std::array kSteps = {1, -1, kRow, -kRow, kRow + 1, -kRow - 1, kRow - 1, 1 - kRow};
  std::array<std::int16_t, Point::kSlots + 4 * kRow> padded{};
  padded.fill(static_cast<std::int16_t>(nowhere));
  std::int16_t* const site_at = &padded[std::size_t{2} * kRow];
  for (Index site = 0; site < sites.count; ++site)
    site_at[sites.points[site].slot()] = static_cast<std::int16_t>(site);
  for (Index site = 0; site < sites.count; ++site) {
    for (std::size_t step = 0; step < kSteps.size(); ++step)
      sites.neighbours[site][step] = site_at[sites.points[site].slot() + kSteps[step]] * channels;
  }
}

class MixStep final : public FloatStep {
 public:
  MixStep(const sites::Step& step, const Workshop& shop, const Neighbourhood& sites)
      : FloatStep(step, shop),
        sites_(sites),
        neighbours_(shop.parameter(step.name)),
        line_count_(line_count(shop.net.rules)),
        line_sums_(line_count_, step.width),
        line_backs_(line_count_, step.width) {}

  void forward() override {
    const Index channels = scene_.channels;
    float* const to = result[0];
    mix(input_->result, line_sums_,
        [&](Index site, Index at, Vector mixed, const Surroundings&)
            HWY_ATTR { store(mixed, to + site * channels + at); });
  }

  // Mixing is a symmetric matrix, so the gradient goes back through it as the features went
  // forward.
  void backward() override {
    const Index channels = scene_.channels;
    const Parameter table = {scene_.table.entries(), scene_.table.gradient()};
    const float* const input = input_->result[0];
    const float* const line_sums = line_sums_[0];
    const auto* const lines = sites_.lines.data();
    float* const input_back = input_->back[0];
    float* const weights_back = neighbours_.gradient;
    mix(back, line_backs_,
        [&](Index site, Index at, Vector mixed, const Surroundings& seen) HWY_ATTR {
          const Vector feature = load(input + site * channels + at);
          add_to(mixed, input_back + site * channels + at);
          add_to(hn::Mul(feature, seen.straight), weights_back + at);
          add_to(hn::Mul(feature, seen.diagonal), weights_back + channels + at);
          for (int direction = 0; direction < kDirections; ++direction) {
            const Index gate = seen.gates[direction] + at;
            const Vector others =
                hn::NegMulAdd(feature, load(table.values + gate),
                              load(line_sums + lines[site][direction] * channels + at));
            add_to(hn::MulAdd(seen.own, others, hn::Mul(feature, seen.others[direction])),
                   table.gradient + gate);
          }
        });
  }

 private:
  // What one vector of a site's channels is mixed from.
  struct Surroundings {
    Vector own;
    Vector straight;
    Vector diagonal;
    // By direction: where the gate is in the table, and the line's sum without this site.
    std::array<Index, kDirections> gates;
    std::array<Vector, kDirections> others;
  };

  void sum_lines(const Rows& input, Rows& sums) const {
    const Index channels = scene_.channels;
    const float* const table = scene_.table.entries();
    float* const first_sum = sums[0];
    std::fill_n(first_sum, line_count_ * channels, 0.0F);
    for (Index site = 0, sites = count(); site < sites; ++site) {
      const auto gates = scene_.entries(site, sites::kGates);
      const auto through = sites_.lines[site];
      const float* const features = input[site];
      for (Index at = 0; at < channels; at += kLanes) {
        const Vector own = load(features + at);
        for (int direction = 0; direction < kDirections; ++direction) {
          float* const sum = first_sum + through[direction] * channels + at;
          store(hn::MulAdd(own, load(table + gates[direction] + at), load(sum)), sum);
        }
      }
    }
  }

  // Calls `take(site, at, mixed, surroundings)` for each vector of the result.
  template <class Take>
  HWY_INLINE void mix(const Rows& input, Rows& sums, Take take) const {
    sum_lines(input, sums);
    const Index channels = scene_.channels;
    const float* const table = scene_.table.entries();
    const float* const weights = neighbours_.values;
    const float* const first_row = input[0];
    const float* const first_sum = sums[0];
    for (Index site = 0, sites = count(); site < sites; ++site) {
      const auto gates = scene_.entries(site, sites::kGates);
      const auto through = sites_.lines[site];
      const auto& near = sites_.neighbours[site];
      for (Index at = 0; at < channels; at += kLanes) {
        const auto ring = [&](int first) HWY_ATTR {
          const float* const column = first_row + at;
          return hn::Add(hn::Add(load(column + near[first]), load(column + near[first + 1])),
                         hn::Add(load(column + near[first + 2]), load(column + near[first + 3])));
        };
        Surroundings seen{load(first_row + site * channels + at), ring(0), ring(4), gates, {}};
        Vector mixed =
            hn::MulAdd(seen.straight, load(weights + at),
                       hn::MulAdd(seen.diagonal, load(weights + channels + at), seen.own));
        for (int direction = 0; direction < kDirections; ++direction) {
          const Vector gate = load(table + gates[direction] + at);
          seen.others[direction] =
              hn::NegMulAdd(seen.own, gate, load(first_sum + through[direction] * channels + at));
          mixed = hn::MulAdd(seen.others[direction], gate, mixed);
        }
        take(site, at, mixed, seen);
      }
    }
  }

  const Neighbourhood& sites_;
  Parameter neighbours_;
  Index line_count_;
  Rows line_sums_;
  Rows line_backs_;
};

Losses add_line_gradients(const Net& net, std::span<const Sample> samples,
                          std::span<float> gradient) {
  const lines::Reader reader(net.rules);
  return add_site_gradients<MixStep, Neighbourhood>(
      {net, gradient}, lines::plan_of(net.shape), samples,
      [&](const Observation& seen, Neighbourhood& sites) {
        reader.read(seen, sites);
        find_neighbours(sites, net.rules.area(), net.shape.channels);
      });
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(add_line_gradients);

Losses lines::add_gradients(const Net& net, std::span<const Sample> samples,
                            std::span<float> gradient) {
  return HWY_DYNAMIC_DISPATCH(add_line_gradients)(net, samples, gradient);
}

}  // namespace tengen
#endif
