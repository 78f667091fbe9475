// The step that mixes sites, in floats, with its derivative. Highway includes this once for each
// instruction set, after highway.h.
#if defined(TENGEN_MODEL_LINES_FLOAT_MIX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_LINES_FLOAT_MIX_INL_H
#undef TENGEN_MODEL_LINES_FLOAT_MIX_INL_H
#else
#define TENGEN_MODEL_LINES_FLOAT_MIX_INL_H
#endif

#include "model/lines/float_steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// A neighbour that is no site gets the row `nowhere`.
inline void find_neighbours(Scene& scene, int nowhere) {
  constexpr int kRow = Point::kRowSlots;
  constexpr std::array kSteps = {1, -1, kRow, -kRow, kRow + 1, -kRow - 1, kRow - 1, 1 - kRow};
  const Sites& sites = *scene.sites;
  std::array<std::int16_t, Point::kSlots + 4 * kRow> padded{};
  padded.fill(static_cast<std::int16_t>(nowhere));
  std::int16_t* const site_at = &padded[std::size_t{2} * kRow];
  for (Index site = 0; site < sites.count; ++site)
    site_at[sites.points[site].slot()] = static_cast<std::int16_t>(site);
  for (Index site = 0; site < sites.count; ++site) {
    for (std::size_t step = 0; step < kSteps.size(); ++step)
      scene.neighbours[site][step] =
          site_at[sites.points[site].slot() + kSteps[step]] * scene.channels;
  }
}

class MixStep final : public FloatStep {
 public:
  MixStep(const lines::Step& step, const Workshop& shop)
      : FloatStep(step, shop),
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
    const PatternTable table = scene_.table;
    const float* const input = input_->result[0];
    const float* const line_sums = line_sums_[0];
    const auto* const lines = scene_.sites->lines.data();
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
                hn::NegMulAdd(feature, load(table.entries + gate),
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
    const float* const table = scene_.table.entries;
    float* const first_sum = sums[0];
    std::fill_n(first_sum, line_count_ * channels, 0.0F);
    for (Index site = 0, sites = count(); site < sites; ++site) {
      const auto gates = scene_.entries(site, lines::kGates);
      const auto through = scene_.sites->lines[site];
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
    const float* const table = scene_.table.entries;
    const float* const weights = neighbours_.values;
    const float* const first_row = input[0];
    const float* const first_sum = sums[0];
    for (Index site = 0, sites = count(); site < sites; ++site) {
      const auto gates = scene_.entries(site, lines::kGates);
      const auto through = scene_.sites->lines[site];
      const auto& near = scene_.neighbours[site];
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

  Parameter neighbours_;
  Index line_count_;
  Rows line_sums_;
  Rows line_backs_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
