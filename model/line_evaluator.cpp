#include "model/line_evaluator.h"

#include <cmath>
#include <cstring>
#include <utility>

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

using Shorts = hn::CappedTag<std::int16_t, lines::kChannelMultiple>;
using Ints = hn::RepartitionToWide<Shorts>;
using Floats = hn::Rebind<float, Ints>;
using Index = std::ptrdiff_t;

// Each policy weight is loaded once for this many moves.
constexpr int kMovesAtOnce = 4;

// The number of outputs is a multiple of 16.
void apply(const DenseLayer& layer, const float* input, bool rectify, float* output) {
  const Floats floats;
  const auto lanes = static_cast<Index>(hn::Lanes(floats));
  for (Index at = 0; at < layer.outputs; at += 2 * lanes) {
    // Even and odd inputs have their own sums, to keep several multiplications in flight.
    auto low = hn::LoadU(floats, &layer.bias[at]);
    auto high = hn::LoadU(floats, &layer.bias[at + lanes]);
    auto odd_low = hn::Zero(floats);
    auto odd_high = hn::Zero(floats);
    for (Index from = 0; from < layer.inputs; from += 2) {
      const float* const row = &layer.weights[from * layer.outputs + at];
      const auto even = hn::Set(floats, input[from]);
      const auto odd = hn::Set(floats, input[from + 1]);
      low = hn::MulAdd(even, hn::LoadU(floats, row), low);
      high = hn::MulAdd(even, hn::LoadU(floats, row + lanes), high);
      odd_low = hn::MulAdd(odd, hn::LoadU(floats, row + layer.outputs), odd_low);
      odd_high = hn::MulAdd(odd, hn::LoadU(floats, row + layer.outputs + lanes), odd_high);
    }
    low = hn::Add(low, odd_low);
    high = hn::Add(high, odd_high);
    hn::StoreU(rectify ? hn::ZeroIfNegative(low) : low, floats, output + at);
    hn::StoreU(rectify ? hn::ZeroIfNegative(high) : high, floats, output + at + lanes);
  }
}

// The usual number of channels is a template argument, which unrolls the loops over them; 0 is for
// any other.
template <Index FixedChannels>
class LineEvaluator final : public Evaluator {
 public:
  LineEvaluator(std::shared_ptr<const BakedLines> net, const Rules& rules)
      : net_(std::move(net)),
        width_(rules.width),
        height_(rules.height),
        patterns_(rules),
        storage_(hwy::AllocateAligned<std::int16_t>(2 * bordered_size())),
        features_(storage_.get() + (width_ + 3) * channel_count()),
        mixed_(storage_.get() + bordered_size()) {
    std::fill_n(storage_.get(), 2 * bordered_size(), 0);
  }

  bool gains_from_batches() const override { return false; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      patterns_.read(leaves[index].observation);
      sum_patterns(leaves[index].observation);
      mix_and_pool();
      evaluations[index].value = value();
      policy(leaves[index].moves, evaluations[index].logits.data());
    }
  }

 private:
  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : net_->channels; }
  Index bordered_size() const { return (width_ + 2) * (height_ + 2) * channel_count(); }

  // For `count` points of row `y`, from column `x` on.
  void sum_points(Index x, Index y, Index count, const std::int16_t* bias) {
    const Shorts shorts;
    const Index channels = channel_count();
    const Index start = y * patterns_.stride() + x;
    const std::array numbers = {patterns_.numbers(0) + start, patterns_.numbers(1) + start,
                                patterns_.numbers(2) + start, patterns_.numbers(3) + start};
    const std::int16_t* const table = net_->patterns.get();
    std::int16_t* to = features_ + (y * (width_ + 2) + x) * channels;
    for (Index point = 0; point < count; ++point, to += channels) {
      const auto row = [&](int direction) {
        return table + (Index{2} * numbers[direction][point] + direction / 2) * channels;
      };
      const std::array rows = {row(0), row(1), row(2), row(3)};
      for (Index at = 0; at < channels; at += static_cast<Index>(hn::Lanes(shorts))) {
        const auto straight =
            hn::Add(hn::Load(shorts, rows[0] + at), hn::Load(shorts, rows[1] + at));
        const auto diagonal =
            hn::Add(hn::Load(shorts, rows[2] + at), hn::Load(shorts, rows[3] + at));
        const auto sum = hn::Add(hn::Add(straight, diagonal), hn::LoadU(shorts, bias + at));
        hn::Store(hn::Max(sum, hn::Zero(shorts)), shorts, to + at);
      }
    }
  }

  void sum_patterns(const Observation& observation) {
    const std::int16_t* const bias = &net_->point_bias[2 * channel_count() * observation.phase];
    for (Index y = 0; y < height_; ++y) sum_points(0, y, width_, bias);
    for (const Point point : observation.forbidden)
      sum_points(point.x(), point.y(), 1, bias + channel_count());
  }

  void mix_and_pool() {
    const Shorts shorts;
    const Ints ints;
    const Index channels = channel_count();
    const Index width = width_;
    const Index row = (width + 2) * channels;
    const auto lanes = static_cast<Index>(hn::Lanes(shorts));
    for (Index at = 0; at < channels; at += lanes) {
      const auto own_weight = hn::LoadU(shorts, &net_->mix[at]);
      const auto straight_weight = hn::LoadU(shorts, &net_->mix[channels + at]);
      const auto diagonal_weight = hn::LoadU(shorts, &net_->mix[2 * channels + at]);
      const auto bias = hn::LoadU(shorts, &net_->mix[3 * channels + at]);
      auto most = hn::Zero(shorts);
      auto even_sum = hn::Zero(ints);
      auto odd_sum = hn::Zero(ints);
      std::int16_t* to = mixed_ + at;
      for (Index y = 0; y < height_; ++y) {
        // A window slides along the row; a "column" is the sum of the points above and below.
        const std::int16_t* from = features_ + y * row + at;
        auto left = hn::Zero(shorts);
        auto left_column = hn::Zero(shorts);
        auto here = hn::Load(shorts, from);
        auto column = hn::Add(hn::Load(shorts, from - row), hn::Load(shorts, from + row));
        for (Index x = 0; x < width; ++x, to += channels) {
          from += channels;
          const auto right = hn::Load(shorts, from);
          const auto right_column =
              hn::Add(hn::Load(shorts, from - row), hn::Load(shorts, from + row));
          const auto neighbours =
              hn::Add(hn::MulFixedPoint15(hn::Add(hn::Add(left, right), column), straight_weight),
                      hn::MulFixedPoint15(hn::Add(left_column, right_column), diagonal_weight));
          const auto own = hn::Add(hn::MulFixedPoint15(here, own_weight), bias);
          const auto mixed = hn::Max(hn::Add(own, neighbours), hn::Zero(shorts));
          hn::Store(mixed, shorts, to);
          most = hn::Max(most, mixed);
          even_sum = hn::Add(even_sum, hn::And(hn::BitCast(ints, mixed), hn::Set(ints, 0xFFFF)));
          odd_sum = hn::Add(odd_sum, hn::ShiftRight<16>(hn::BitCast(ints, mixed)));
          left = here;
          here = right;
          left_column = column;
          column = right_column;
        }
      }
      std::array<std::int16_t, lines::kChannelMultiple> maxima{};
      std::array<std::array<std::int32_t, lines::kChannelMultiple / 2>, 2> sums{};
      hn::StoreU(most, shorts, maxima.data());
      hn::StoreU(even_sum, ints, sums[0].data());
      hn::StoreU(odd_sum, ints, sums[1].data());
      const float per_point = 1 / static_cast<float>(width * height_);
      for (Index lane = 0; lane < lanes; ++lane) {
        const float unit = net_->mixed_unit[at + lane];
        pooled_[at + lane] = static_cast<float>(sums[lane % 2][lane / 2]) * unit * per_point;
        pooled_[channels + at + lane] = static_cast<float>(maxima[lane]) * unit;
      }
    }
  }

  float value() const {
    std::array<float, lines::kValueFirst> first{};
    std::array<float, lines::kValueSecond> second{};
    apply(net_->value_first, pooled_.data(), true, first.data());
    apply(net_->value_second, first.data(), true, second.data());
    float sum = net_->value_output.bias[0];
    for (int unit = 0; unit < lines::kValueSecond; ++unit) {
      sum += second[unit] * net_->value_output.weights[unit];
    }
    return std::tanh(sum);
  }

  void policy(const PointSet& moves, float* logits) const {
    static_assert(kMaxPoints % kMovesAtOnce == 0);
    std::array<float, lines::kPolicyHidden> context{};
    apply(net_->policy_context, pooled_.data(), false, context.data());
    std::array<const std::int16_t*, kMovesAtOnce> rows{};
    int filled = 0;
    for (const Point move : moves) {
      rows[filled++] = mixed_ + (move.y() * width_ + move.x()) * channel_count();
      if (filled < kMovesAtOnce) continue;
      policy_of_group(rows, context.data(), logits);
      logits += std::exchange(filled, 0);
    }
    if (filled == 0) return;
    std::fill(rows.begin() + filled, rows.end(), mixed_);
    policy_of_group(rows, context.data(), logits);
  }

  HWY_INLINE void policy_of_group(const std::array<const std::int16_t*, kMovesAtOnce>& rows,
                                  const float* context, float* logits) const {
    const Shorts shorts;
    const Ints ints;
    const Floats floats;
    constexpr Index kLanes = hn::MaxLanes(Ints());
    constexpr Index kVectors = lines::kPolicyHidden / kLanes;
    std::array<std::array<hn::Vec<Ints>, kVectors>, kMovesAtOnce> sums{};
    for (auto& of_move : sums) of_move.fill(hn::Zero(ints));
    const std::int16_t* weight = net_->policy_hidden.data();
    // Each step takes two channels of each move into all the hidden units.
    const Index channels = channel_count();
#pragma GCC unroll 16
    for (Index at = 0; at < channels; at += 2, weight += Index{2} * lines::kPolicyHidden) {
      for (int move = 0; move < kMovesAtOnce; ++move) {
        std::int32_t pair = 0;
        std::memcpy(&pair, rows[move] + at, sizeof pair);
        for (Index vector = 0; vector < kVectors; ++vector) {
          auto other = hn::Zero(ints);
          const auto one = hn::ReorderWidenMulAccumulate(
              ints, hn::BitCast(shorts, hn::Set(ints, pair)),
              hn::LoadU(shorts, weight + 2 * kLanes * vector), hn::Zero(ints), other);
          sums[move][vector] = hn::Add(sums[move][vector], hn::RearrangeToOddPlusEven(one, other));
        }
      }
    }
    for (int move = 0; move < kMovesAtOnce; ++move) {
      auto total = hn::Zero(floats);
      for (Index vector = 0; vector < kVectors; ++vector) {
        const Index unit = vector * kLanes;
        const auto hidden = hn::MulAdd(hn::ConvertTo(floats, sums[move][vector]),
                                       hn::LoadU(floats, &net_->policy_unit[unit]),
                                       hn::LoadU(floats, context + unit));
        total = hn::MulAdd(hn::Max(hidden, hn::Zero(floats)),
                           hn::LoadU(floats, &net_->policy_output[unit]), total);
      }
      logits[move] = hn::GetLane(hn::SumOfLanes(floats, total));
    }
  }

  std::shared_ptr<const BakedLines> net_;
  Index width_;
  Index height_;
  PatternReader patterns_;
  hwy::AlignedFreeUniquePtr<std::int16_t[]> storage_;  // NOLINT(modernize-avoid-c-arrays)
  // [y][x][channel], pointing at (0, 0) inside a border of zeros.
  std::int16_t* features_;
  // [y][x][channel]
  std::int16_t* mixed_;
  // The means of the mixed features, then their maxima.
  std::array<float, std::size_t{2} * kMaxChannels> pooled_{};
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
