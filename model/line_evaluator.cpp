#include "model/line_evaluator.h"

#include <cmath>
#include <cstring>

#include "model/baked_lines.h"
#include "model/line_patterns.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/line_evaluator.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using ShortTag = hn::CappedTag<std::int16_t, lines::kChannelMultiple>;
using IntTag = hn::RepartitionToWide<ShortTag>;
using Vector = hn::Vec<ShortTag>;
using Sums = hn::Vec<IntTag>;
using Index = std::ptrdiff_t;

// The parts of a pattern's entry.
constexpr Index kFeatures = 0;
constexpr Index kGates = 1;
constexpr Index kLanes = hn::MaxLanes(ShortTag());
// Each weight is loaded once for this many sites.
constexpr Index kGroup = 4;
static_assert(kMaxPoints % kGroup == 0);
constexpr auto kMostFeature = static_cast<std::int16_t>(lines::kFeatureLimit * (1 << kFeatureBits));
constexpr float kProductUnit = 1.0F / (1 << (kFeatureBits + kWeightBits));

HWY_INLINE Vector load(const std::int16_t* from) { return hn::Load(ShortTag(), from); }
HWY_INLINE void store(Vector value, std::int16_t* to) { hn::Store(value, ShortTag(), to); }
HWY_INLINE Vector scaled(Vector value, Vector fraction) {
  return hn::MulFixedPoint15(value, fraction);
}
HWY_INLINE Vector clipped(Vector value) {
  return hn::Min(hn::Max(value, hn::Zero(ShortTag())), hn::Set(ShortTag(), kMostFeature));
}

// Adds the products of each two neighbouring lanes.
HWY_INLINE Sums add_products(Vector left, Vector right, Sums sums) {
  Sums odd = hn::Zero(IntTag());
  const Sums even = hn::ReorderWidenMulAccumulate(IntTag(), left, right, sums, odd);
  return hn::RearrangeToOddPlusEven(even, odd);
}

// The sums divided by 2^Bits, as the even and the odd lanes of one vector.
template <int Bits>
HWY_INLINE Vector interleave(Sums even, Sums odd) {
  const Sums most = hn::Set(IntTag(), 32767 << Bits);
  const Sums least = hn::Neg(most);
  even = hn::ShiftRight<Bits>(hn::Min(hn::Max(even, least), most));
  odd = hn::ShiftLeft<16 - Bits>(hn::Min(hn::Max(odd, least), most));
  return hn::OddEven(hn::BitCast(ShortTag(), odd), hn::BitCast(ShortTag(), even));
}

// Applies `layer` to each of `rows`, and calls `take(row, output, vector)` for every vector of
// results. `inputs` and `outputs` are the layer's, passed so that they can be constants.
template <std::size_t Rows, class Take>
HWY_INLINE void apply(const BakedLinear& layer, Index inputs, Index outputs,
                      const std::array<const std::int16_t*, Rows>& rows, Take take) {
  for (Index at = 0; at < outputs; at += kLanes) {
    std::array<Sums, Rows> even{};
    std::array<Sums, Rows> odd{};
    even.fill(hn::LoadU(IntTag(), &layer.bias[at / 2]));
    odd.fill(hn::LoadU(IntTag(), &layer.bias[(outputs + at) / 2]));
    const std::int16_t* weights = layer.weights.data() + at;
// Unrolling this makes the compiler run out of registers.
#pragma GCC unroll 1
    for (Index input = 0; input < inputs; input += 2, weights += 2 * outputs) {
      const Vector even_weights = load(weights);
      const Vector odd_weights = load(weights + outputs);
      for (std::size_t row = 0; row < Rows; ++row) {
        std::int32_t pair = 0;
        std::memcpy(&pair, rows[row] + input, sizeof pair);
        const Vector pairs = hn::BitCast(ShortTag(), hn::Set(IntTag(), pair));
        even[row] = add_products(pairs, even_weights, even[row]);
        odd[row] = add_products(pairs, odd_weights, odd[row]);
      }
    }
    for (std::size_t row = 0; row < Rows; ++row)
      take(static_cast<Index>(row), at, interleave<kWeightBits>(even[row], odd[row]));
  }
}

HWY_INLINE float total_of(Sums products) {
  return static_cast<float>(hn::GetLane(hn::SumOfLanes(IntTag(), products))) * kProductUnit;
}

// The usual number of channels is a template argument, which unrolls the loops over them; 0 is for
// any other.
template <Index FixedChannels>
class LineEvaluator final : public Evaluator {
 public:
  LineEvaluator(std::shared_ptr<const BakedLines> net, const Rules& rules)
      : net_(std::move(net)),
        reader_(rules),
        stride_(rules.width + 1),
        line_count_(line_count(rules)),
        plane_(((rules.height + 2) * stride_ + 1) * channel_count()),
        mixed_((rules.area() + kGroup) * channel_count()),
        line_sums_(line_count_ * channel_count()),
        pooled_(2 * channel_count()) {}

  bool gains_from_batches() const override { return false; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      const Leaf& leaf = leaves[index];
      reader_.read(leaf.observation, sites_);
      sum_patterns(leaf.observation.forbidden);
      for (const BakedLines::Layer& layer : net_->layers) {
        sum_lines();
        mix(layer.neighbours.data());
        add_mixed(layer.linear);
      }
      pool();
      evaluations[index].value = value();
      evaluations[index].rated = leaf.moves & sites_.set;
      policy(evaluations[index]);
      clear_plane();
    }
  }

 private:
  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : net_->channels; }
  std::int16_t* features_at(Point point) {
    return plane_.data() + ((point.y() + 1) * stride_ + point.x() + 1) * channel_count();
  }

  HWY_INLINE std::array<const std::int16_t*, kDirections> entries(Index site, Index part) const {
    const std::int16_t* const table = net_->patterns.data() + part * channel_count();
    const auto& patterns = sites_.patterns[site];
    const Index size = 2 * channel_count();
    return {table + patterns[0] * size, table + patterns[1] * size, table + patterns[2] * size,
            table + patterns[3] * size};
  }

  HWY_NOINLINE void sum_patterns(const PointSet& forbidden) {
    for (Index site = 0; site < sites_.count; ++site) {
      const Point point = sites_.points[site];
      std::int16_t* const to = features_[site] = features_at(point);
      const auto from = entries(site, kFeatures);
      const bool is_forbidden = forbidden.contains(point);
      for (Index at = 0; at < channel_count(); at += kLanes) {
        Vector sum = hn::Add(hn::Add(load(from[0] + at), load(from[1] + at)),
                             hn::Add(load(from[2] + at), load(from[3] + at)));
        if (is_forbidden) sum = hn::SaturatedAdd(sum, load(net_->forbidden.data() + at));
        store(clipped(sum), to + at);
      }
    }
  }

  HWY_NOINLINE void sum_lines() {
    const Index channels = channel_count();
    std::int16_t* const sums = line_sums_.data();
    std::fill_n(sums, line_count_ * channels, 0);
    for (Index site = 0, count = sites_.count; site < count; ++site) {
      const auto gates = entries(site, kGates);
      const auto lines = sites_.lines[site];
      const std::int16_t* const features = features_[site];
      for (Index at = 0; at < channels; at += kLanes) {
        const Vector own = load(features + at);
        for (int direction = 0; direction < kDirections; ++direction) {
          std::int16_t* const sum = sums + lines[direction] * channels + at;
          store(hn::SaturatedAdd(load(sum), scaled(own, load(gates[direction] + at))), sum);
        }
      }
    }
  }

  HWY_NOINLINE void mix(const std::int16_t* weights) {
    const Index channels = channel_count();
    const Index row = stride_ * channels;

    const std::int16_t* const sums = line_sums_.data();
    std::int16_t* to = mixed_.data();
    for (Index site = 0, count = sites_.count; site < count; ++site, to += channels) {
      const auto gates = entries(site, kGates);
      const auto lines = sites_.lines[site];
      const std::int16_t* const features = features_[site];
      for (Index at = 0; at < channels; at += kLanes) {
        const std::int16_t* const here = features + at;
        const auto across = [&](Index step)
                                HWY_ATTR { return hn::Add(load(here - step), load(here + step)); };
        const Vector straight = hn::Add(across(channels), across(row));
        const Vector diagonal = hn::Add(across(row - channels), across(row + channels));
        const Vector own = load(here);
        Vector mixed = hn::SaturatedAdd(hn::Add(own, scaled(straight, load(weights + at))),
                                        scaled(diagonal, load(weights + channels + at)));
        for (int direction = 0; direction < kDirections; ++direction) {
          const Vector gate = load(gates[direction] + at);
          const Vector others =
              hn::SaturatedSub(load(sums + lines[direction] * channels + at), scaled(own, gate));
          mixed = hn::SaturatedAdd(mixed, scaled(others, gate));
        }
        store(mixed, to + at);
      }
    }
  }

  HWY_NOINLINE void add_mixed(const BakedLinear& linear) {
    const Index channels = channel_count();
    const Index count = sites_.count;
    // The last group is filled up with a place that nothing reads.
    for (Index site = count; site % kGroup != 0; ++site) features_[site] = pooled_.data();
    for (Index first = 0; first < count; first += kGroup) {
      std::array<const std::int16_t*, kGroup> rows{};
      for (Index row = 0; row < kGroup; ++row) rows[row] = mixed_.data() + (first + row) * channels;
      apply(linear, channels, channels, rows, [&](Index row, Index at, Vector change) HWY_ATTR {
        std::int16_t* const features = features_[first + row] + at;
        store(clipped(hn::SaturatedAdd(load(features), change)), features);
      });
    }
  }

  void pool() {
    const IntTag ints;
    for (Index at = 0; at < channel_count(); at += kLanes) {
      Vector most = hn::Zero(ShortTag());
      Sums even = hn::Set(ints, 1 << (lines::kPoolShift - 1));
      Sums odd = even;
      for (Index site = 0; site < sites_.count; ++site) {
        const Vector features = load(features_[site] + at);
        most = hn::Max(most, features);
        even = hn::Add(even, hn::And(hn::BitCast(ints, features), hn::Set(ints, 0xFFFF)));
        odd = hn::Add(odd, hn::ShiftRight<16>(hn::BitCast(ints, features)));
      }
      store(interleave<lines::kPoolShift>(even, odd), pooled_.data() + at);
      store(most, pooled_.data() + channel_count() + at);
    }
  }

  float value() const {
    HWY_ALIGN std::array<std::int16_t, lines::kValueFirst> first{};
    apply<1>(net_->value_first, 2 * channel_count(), lines::kValueFirst, {pooled_.data()},
             [&](Index, Index at, Vector units) HWY_ATTR { store(clipped(units), &first[at]); });
    Sums products = hn::Zero(IntTag());
    apply<1>(net_->value_second, lines::kValueFirst, lines::kValueSecond, {first.data()},
             [&](Index, Index at, Vector units) HWY_ATTR {
               products =
                   add_products(clipped(units), load(net_->value_output.data() + at), products);
             });
    return std::tanh(total_of(products) + net_->value_bias);
  }

  HWY_NOINLINE void policy(Evaluation& evaluation) {
    HWY_ALIGN std::array<std::int16_t, lines::kPolicyHidden> context{};
    apply<1>(net_->policy_context, 2 * channel_count(), lines::kPolicyHidden, {pooled_.data()},
             [&](Index, Index at, Vector units) HWY_ATTR { store(units, &context[at]); });
    const std::int16_t* const output = net_->policy_output.data();
    float* logits = evaluation.logits.data();
    Index count = 0;
    for (Index site = 0; site < sites_.count; ++site) {
      rated_[count] = features_[site];
      count += evaluation.rated.contains(sites_.points[site]) ? 1 : 0;
    }
    std::fill_n(&rated_[count], kGroup, plane_.data());
    for (Index first = 0; first < count; first += kGroup, logits += kGroup) {
      std::array<const std::int16_t*, kGroup> rows{};
      std::copy_n(&rated_[first], kGroup, rows.begin());
      std::array<Sums, kGroup> products{};
      products.fill(hn::Zero(IntTag()));
      apply(net_->policy_hidden, channel_count(), lines::kPolicyHidden, rows,
            [&](Index row, Index at, Vector units) HWY_ATTR {
              const Vector hidden = clipped(hn::SaturatedAdd(units, load(&context[at])));
              products[row] = add_products(hidden, load(output + at), products[row]);
            });
      for (Index row = 0; row < kGroup; ++row) logits[row] = total_of(products[row]);
    }
  }

  void clear_plane() {
    for (Index site = 0, count = sites_.count; site < count; ++site) {
      std::int16_t* const features = features_[site];
      for (Index at = 0; at < channel_count(); at += kLanes)
        store(hn::Zero(ShortTag()), features + at);
    }
  }

  std::shared_ptr<const BakedLines> net_;

  SiteReader reader_;
  Sites sites_{};
  Index stride_;
  Index line_count_;
  // [y][x][channel], with a border. Only sites are ever other than zero.
  Shorts plane_;
  // By site, its place in the plane.
  std::array<std::int16_t*, kMaxPoints> features_{};
  // Those of the sites that get a logit.
  std::array<const std::int16_t*, kMaxPoints + kGroup> rated_{};
  // [site][channel]
  Shorts mixed_;
  // [line][channel]
  Shorts line_sums_;
  // The scaled sums of the features, then their maxima.
  Shorts pooled_;
};

std::unique_ptr<Evaluator> make_line_evaluator(const std::shared_ptr<const BakedLines>& net,
                                               const Rules& rules) {
  if (net->channels == 32) return std::make_unique<LineEvaluator<32>>(net, rules);
  return std::make_unique<LineEvaluator<0>>(net, rules);
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(make_line_evaluator);
HWY_EXPORT(target_name);

EvaluatorFactory line_evaluators(const Net& net, int threads) {
  return [baked = std::make_shared<const BakedLines>(net, threads)](const Rules& rules) {
    return HWY_DYNAMIC_DISPATCH(make_line_evaluator)(baked, rules);
  };
}

std::string vector_instructions() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace tengen
#endif
