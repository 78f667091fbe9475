#include "model/cpu/lines/evaluator.h"

#include "model/input/reader.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/lines/evaluator.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/cpu/lines/heads-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

using lines::kFeatureBits;
using lines::kFractionBits;

// The two parts of a pattern's entry in the table.
constexpr Index kFeatures = 0;
constexpr Index kGates = 1;

// Line sums are kept raised by this, so that one that gets further from zero turns negative.
constexpr std::int16_t kMostLineSum = 32 << kFeatureBits;
// Where the mixture does not fit, it is made again with one bit fewer, and then with so many
// fewer that any does.
constexpr int kSpareBits = 4;
// A mixture is at most 11 features' worth from nearby, and four lines' sums.
static_assert((11 + 4 * kMaxSide) * kFeatureLimit * (1 << (kFeatureBits - kSpareBits)) < 32'700);

// The usual number of channels is a template argument, which unrolls the loops over them; 0 is for
// any other. They must be a multiple of MostLanes.
template <Index FixedChannels, std::size_t MostLanes>
class LineEvaluator final : public Evaluator {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Sums = Fixed::Sums;
  using Linear = LineLinear<MostLanes>;
  static constexpr typename Fixed::ShortTag kShorts{};
  static constexpr Index kLanes = Fixed::kLanes;
  static constexpr Index kGroup = Fixed::kGroup;

 public:
  LineEvaluator(std::shared_ptr<const lines::Weights> net, const Rules& rules)
      : net_(std::move(net)),
        heads_(*net_),
        reader_(rules),
        stride_(rules.width + 1),
        line_count_(line_count(rules)),
        plane_(((rules.height + 2) * stride_ + 1) * channel_count()),
        own_weights_(rules.area() * channel_count()),
        mixed_((rules.area() + kGroup) * channel_count()),
        line_sums_(line_count_ * channel_count()) {
    for (const lines::Weights::Layer& layer : net_->layers) linears_.emplace_back(layer.linear);
  }

  bool gains_from_batches() const override { return false; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      const Leaf& leaf = leaves[index];
      reader_.read_arms(leaf.observation, sites_);
      reader_.join_arms(leaf.observation.phase, sites_);
      for (int site = 0; site < sites_.count; ++site)
        lines_[site] = reader_.lines_of(sites_.points[site]);
      sum_patterns(leaf.observation.forbidden);
      for (std::size_t layer = 0; layer < linears_.size(); ++layer) {
        const int dropped_bits = mix_finely(net_->layers[layer].neighbours.data());
        layer + 1 < linears_.size() ? add_mixed<true>(linears_[layer], dropped_bits)
                                    : add_mixed<false>(linears_[layer], dropped_bits);
      }
      std::array<float, kMaxPoints + kGroup> logits;
      heads_.pool(features_.data(), sites_.count);
      heads_.policy(features_.data(), sites_.count, logits.data());
      fill_evaluation(leaf, sites_.set, logits.data(), heads_.value(), evaluations[index]);
      clear_plane();
    }
  }

 private:
  static HWY_INLINE Vector load(const std::int16_t* from) { return Fixed::load(from); }
  static HWY_INLINE void store(Vector value, std::int16_t* to) { Fixed::store(value, to); }
  static HWY_INLINE Vector scaled(Vector value, Vector fraction) {
    return hn::MulFixedPoint15(value, fraction);
  }
  // Divided by 2^Bits, and rounded.
  template <int Bits>
  static HWY_INLINE Vector reduced(Vector value) {
    if constexpr (Bits == 0)
      return value;
    else
      return scaled(value, hn::Set(kShorts, 1 << (kFractionBits - Bits)));
  }

  Index channel_count() const { return FixedChannels > 0 ? FixedChannels : net_->channels; }

  HWY_INLINE std::array<const std::int16_t*, kDirections> entries(const std::int16_t* table,
                                                                  Index site, Index part) const {
    const auto patterns = sites_.patterns[site];
    const Index size = 2 * channel_count();
    table += part * channel_count();
    return {table + patterns[0] * size, table + patterns[1] * size, table + patterns[2] * size,
            table + patterns[3] * size};
  }

  // Adds a site's features to its lines' sums, through its gates; all three start at one channel.
  // The signs of the sums are gathered in `signs`.
  HWY_INLINE void send(Index site, Vector features, const std::int16_t* table, std::int16_t* sums,
                       Vector& signs) {
    const auto gates = entries(table, site, kGates);
    const auto through = lines_[site];
    for (int direction = 0; direction < kDirections; ++direction) {
      std::int16_t* const place = sums + through[direction] * channel_count();
      const Vector sum = hn::Add(load(place), scaled(features, load(gates[direction])));
      signs = hn::Or(signs, sum);
      store(sum, place);
    }
  }

  HWY_INLINE void start_line_sums() {
    std::int16_t* const sums = line_sums_.data();
    for (Index at = 0, end = line_count_ * channel_count(); at < end; at += kLanes)
      store(hn::Set(kShorts, kMostLineSum), sums + at);
  }

  HWY_INLINE void finish_line_sums(Vector signs) {
    line_sums_fit_ = hn::AllFalse(kShorts, hn::Lt(signs, hn::Zero(kShorts)));
    std::int16_t* const sums = line_sums_.data();
    for (Index at = 0, end = line_count_ * channel_count(); at < end; at += kLanes)
      store(hn::Sub(load(sums + at), hn::Set(kShorts, kMostLineSum)), sums + at);
  }

  // A line's sum holds the site's own features too. Weighing those by 1 less its squared gates
  // takes them out again. It lies between -3 and 1, and has two bits fewer than a gate.
  static HWY_INLINE Vector own_weight(const std::array<const std::int16_t*, kDirections>& gates,
                                      Index at) {
    Vector weight = hn::Set(kShorts, 1 << (kFractionBits - 2));
    for (const std::int16_t* const gate : gates)
      weight = hn::Sub(weight, scaled(hn::ShiftRight<2>(load(gate + at)), load(gate + at)));
    return weight;
  }

  HWY_NOINLINE void sum_patterns(const PointSet& forbidden) {
    const Index channels = channel_count();
    const std::int16_t* const table = net_->patterns.data();
    std::int16_t* const plane = plane_.data() + (stride_ + 1) * channels;
    std::int16_t* const sums = line_sums_.data();
    std::int16_t* own_weights = own_weights_.data();
    const bool has_layers = !linears_.empty();
    const bool any_forbidden = !forbidden.empty();
    Vector signs = hn::Zero(kShorts);
    start_line_sums();
    for (Index site = 0, count = sites_.count, stride = stride_; site < count;
         ++site, own_weights += channels) {
      const Point point = sites_.points[site];
      std::int16_t* const to = features_[site] =
          plane + (point.y() * stride + point.x()) * channels;
      const auto from = entries(table, site, kFeatures);
      const auto gates = entries(table, site, kGates);
      const bool is_forbidden = any_forbidden && forbidden.contains(point);
      for (Index at = 0; at < channels; at += kLanes) {
        Vector sum = hn::Add(hn::Add(load(from[0] + at), load(from[1] + at)),
                             hn::Add(load(from[2] + at), load(from[3] + at)));
        if (is_forbidden) sum = hn::Add(sum, load(net_->forbidden.data() + at));
        sum = Linear::clipped(sum);
        if (has_layers) {
          store(own_weight(gates, at), own_weights + at);
          send(site, sum, table + at, sums + at, signs);
        }
        store(sum, to + at);
      }
    }
    finish_line_sums(signs);
  }

  // Mixes with as many bits as fit, and returns how many fewer than a feature's those are.
  int mix_finely(const std::int16_t* weights) {
    if (line_sums_fit_ && mix<0>(weights)) return 0;
    send_again<1>();
    if (line_sums_fit_ && mix<1>(weights)) return 1;
    send_again<kSpareBits>();
    mix<kSpareBits>(weights);
    return kSpareBits;
  }

  template <int DroppedBits>
  HWY_NOINLINE void send_again() {
    Vector signs = hn::Zero(kShorts);
    start_line_sums();
    for (Index site = 0; site < sites_.count; ++site) {
      for (Index at = 0; at < channel_count(); at += kLanes)
        send(site, reduced<DroppedBits>(load(features_[site] + at)), net_->patterns.data() + at,
             line_sums_.data() + at, signs);
    }
    finish_line_sums(signs);
  }

  // Returns whether the mixtures fit.
  template <int DroppedBits>
  HWY_NOINLINE bool mix(const std::int16_t* weights) {
    Vector most = hn::Zero(kShorts);
    Vector least = most;
    const auto checked_sum = [&](Vector one, Vector other) HWY_ATTR {
      const Vector sum = hn::SaturatedAdd(one, other);
      most = hn::Max(most, sum);
      least = hn::Min(least, sum);
      return sum;
    };
    const Index channels = channel_count();
    const Index row = stride_ * channels;
    for (Index at = 0; at < channels; at += kLanes) {
      const std::int16_t* const table = net_->patterns.data() + at;
      const std::int16_t* const sums = line_sums_.data() + at;
      const std::int16_t* const own_weights = own_weights_.data() + at;
      std::int16_t* const to = mixed_.data() + at;
      const Vector straight_weight = load(weights + at);
      const Vector diagonal_weight = load(weights + channels + at);
      for (Index site = 0, count = sites_.count; site < count; ++site) {
        const auto gates = entries(table, site, kGates);
        const auto through = lines_[site];
        const std::int16_t* const here = features_[site] + at;
        const auto across = [&](Index step)
                                HWY_ATTR { return hn::Add(load(here - step), load(here + step)); };
        const Vector straight = hn::Add(across(channels), across(row));
        const Vector diagonal = hn::Add(across(row - channels), across(row + channels));
        const Vector own =
            scaled(hn::ShiftLeft<2>(load(here)), load(own_weights + site * channels));
        const auto along = [&](int direction) HWY_ATTR {
          return scaled(load(sums + through[direction] * channels), load(gates[direction]));
        };
        const Vector near =
            checked_sum(reduced<DroppedBits>(hn::Add(own, scaled(straight, straight_weight))),
                        reduced<DroppedBits>(scaled(diagonal, diagonal_weight)));
        const Vector mixed = checked_sum(
            near, checked_sum(hn::Add(along(0), along(1)), hn::Add(along(2), along(3))));
        store(mixed, to + site * channels);
      }
    }
    return hn::AllFalse(kShorts, hn::Or(hn::Eq(least, hn::Set(kShorts, INT16_MIN)),
                                        hn::Eq(most, hn::Set(kShorts, INT16_MAX))));
  }

  // If it `Sends`, it also makes the next layer's line sums, whose loads and stores then overlap
  // with the multiplications.
  template <bool Sends>
  HWY_NOINLINE void add_mixed(const Linear& linear, int dropped_bits) {
    const Index channels = channel_count();
    const Index count = sites_.count;
    const std::int16_t* const table = net_->patterns.data();
    std::int16_t* const sums = line_sums_.data();
    const int shift = linear.shift - dropped_bits;
    Vector signs = hn::Zero(kShorts);
    if (Sends) start_line_sums();
    for (Index at = 0; at < channels; at += kLanes) {
      const Sums start = Linear::rounding(linear.bias(at).reduced(dropped_bits), shift);
      for (Index first = 0; first < count; first += kGroup) {
        const std::int16_t* const mixed = mixed_.data() + first * channels;
        linear.matrix.template apply<kGroup>(
            channels, at, start, [&](Index row) { return mixed + row * channels; },
            [&](Index row, const Sums& change) HWY_ATTR {
              if (first + row >= count) return;
              std::int16_t* const place = features_[first + row] + at;
              const Vector features =
                  Linear::clipped(hn::SaturatedAdd(load(place), change.narrowed(shift)));
              if (Sends) send(first + row, features, table + at, sums + at, signs);
              store(features, place);
            });
      }
    }
    if (Sends) finish_line_sums(signs);
  }

  void clear_plane() {
    for (Index site = 0, count = sites_.count; site < count; ++site) {
      std::int16_t* const features = features_[site];
      for (Index at = 0; at < channel_count(); at += kLanes)
        store(hn::Zero(kShorts), features + at);
    }
  }

  std::shared_ptr<const lines::Weights> net_;
  std::vector<Linear> linears_;
  LineHeads<FixedChannels, MostLanes> heads_;

  SiteReader reader_;
  Sites sites_{};
  // Each site's four lines.
  std::array<std::array<std::uint8_t, kDirections>, kMaxPoints> lines_{};
  Index stride_;
  Index line_count_;
  // [y][x][channel], with a border. Only sites are ever other than zero.
  Shorts plane_;
  // Each site's place in the plane.
  std::array<std::int16_t*, kMaxPoints> features_{};
  // Both [site][channel]
  Shorts own_weights_;
  Shorts mixed_;
  // [line][channel]
  Shorts line_sums_;
  bool line_sums_fit_ = true;
};

std::unique_ptr<Evaluator> make_line_evaluator(const std::shared_ptr<const lines::Weights>& net,
                                               const Rules& rules) {
  constexpr std::size_t kWidest = std::min(32, HWY_MAX_BYTES / 2);
  constexpr std::size_t kNarrow = std::min<std::size_t>(kWidest, kRowMultiple);
  if (net->channels == 32) return std::make_unique<LineEvaluator<32, kWidest>>(net, rules);
  if (net->channels % kWidest == 0) return std::make_unique<LineEvaluator<0, kWidest>>(net, rules);
  return std::make_unique<LineEvaluator<0, kNarrow>>(net, rules);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(make_line_evaluator);

EvaluatorFactory line_evaluators(const Net& net, int threads) {
  return [weights = std::make_shared<const lines::Weights>(net, threads)](const Rules& rules) {
    return HWY_DYNAMIC_DISPATCH(make_line_evaluator)(weights, rules);
  };
}

}  // namespace tengen
#endif
