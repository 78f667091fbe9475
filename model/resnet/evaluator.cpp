#include "model/resnet/evaluator.h"

#include <cmath>

#include "model/cpu_evaluators.h"
#include "model/resnet/baked.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/resnet/evaluator.cpp"
#include <hwy/foreach_target.h>
// These must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/vectors/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

using Layer = BakedResnet::Layer;
using Strip = std::array<Vector, kPatchSide>;

// Unlike hn::Max, it is sure to pass a NaN on.
HWY_INLINE Vector rectified(Vector value) {
  return hn::IfThenZeroElse(hn::Lt(value, splat(0)), value);
}

HWY_INLINE Strip load_strip(const float* from, Index step) {
  return {load(from),
          load(from + step),
          load(from + 2 * step),
          load(from + 3 * step),
          load(from + 4 * step),
          load(from + 5 * step)};
}

// The paper's B, along one side of a patch.
HWY_INLINE Strip spread(const Strip& in) {
  const Vector even_ones = hn::MulAdd(splat(-4), in[2], in[4]);
  const Vector odd_ones = hn::MulAdd(splat(-4), in[1], in[3]);
  const Vector even_twos = hn::Sub(in[4], in[2]);
  const Vector odd_twos = hn::Sub(in[3], in[1]);
  return {hn::MulAdd(splat(4), hn::Sub(in[0], in[2]), even_twos),
          hn::Add(even_ones, odd_ones),
          hn::Sub(even_ones, odd_ones),
          hn::MulAdd(splat(2), odd_twos, even_twos),
          hn::MulAdd(splat(-2), odd_twos, even_twos),
          hn::MulAdd(splat(-4), odd_twos, hn::Sub(in[5], in[3]))};
}

// The paper's A, from one side of a patch to one of a tile.
HWY_INLINE std::array<Vector, kTileSide> collect(const Strip& in) {
  const Vector even_ones = hn::Add(in[1], in[2]);
  const Vector odd_ones = hn::Sub(in[1], in[2]);
  const Vector even_twos = hn::Add(in[3], in[4]);
  const Vector odd_twos = hn::Sub(in[3], in[4]);
  return {hn::Add(hn::Add(in[0], even_ones), even_twos), hn::MulAdd(splat(2), odd_twos, odd_ones),
          hn::MulAdd(splat(4), even_twos, even_ones),
          hn::Add(hn::MulAdd(splat(8), odd_twos, odd_ones), in[5])};
}

class ResnetEvaluator final : public Evaluator {
 public:
  ResnetEvaluator(std::shared_ptr<const BakedResnet> net, const Rules& rules)
      : net_(std::move(net)),
        rules_(rules),
        board_(Board(rules).empty_points()),
        tiles_across_((rules.width + kTileSide - 1) / kTileSide),
        tiles_(tiles_across_ * ((rules.height + kTileSide - 1) / kTileSide)),
        stride_(tiles_across_ * kTileSide + 2),
        places_(stride_ * (tiles_ / tiles_across_ * kTileSide + 2)),
        input_(places_, padded_channels(resnet::kInputPlanes)),
        tower_(places_, net_->channels),
        inner_(places_, net_->channels),
        patches_(tiles_ * kPatchArea, net_->channels),
        products_(tiles_ * kPatchArea, net_->channels),
        pooled_(2, net_->channels),
        units_(1, std::max(net_->channels, resnet::kValueHidden)),
        hidden_(rules.area(), net_->channels) {}

  bool gains_from_batches() const override { return false; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    const std::vector<Layer>& layers = net_->convolutions;
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      read(leaves[index].observation);
      convolve(layers.front(), input_, tower_, false);
      for (std::size_t first = 1; first < layers.size(); first += 2) {
        convolve(layers[first], tower_, inner_, false);
        convolve(layers[first + 1], inner_, tower_, true);
      }
      pool();
      evaluations[index].value = value();
      evaluations[index].rated = leaves[index].moves;
      policy(evaluations[index]);
      check_finite(evaluations[index]);
    }
  }

 private:
  Index place_of(Point point) const { return (point.y() + 1) * stride_ + point.x() + 1; }

  void read(const Observation& seen) {
    for (const Point point : board_) {
      const std::array<bool, resnet::kInputPlanes> planes = {
          seen.own.contains(point), seen.opponent.contains(point), seen.forbidden.contains(point),
          seen.phase == 1, true};
      std::ranges::copy(planes, input_[place_of(point)]);
    }
  }

  // With `adds`, the result is added to `to` before it is rectified.
  void convolve(const Layer& layer, const Rows& from, Rows& to, bool adds) {
    for (Index tile = 0; tile < tiles_; ++tile) spread_patch(from, tile, layer.inputs);
    const Index tile_size = kPatchArea * patches_.length();
    for (Index place = 0; place < kPatchArea; ++place) {
      const float* const weights = layer.weights.data() + place * layer.inputs * layer.outputs;
      Product{patches_[place], tile_size, 1, weights, layer.inputs, layer.outputs}.compute(
          tiles_, [tile_size, first = products_[place]](Index tile, Index at, Vector sum)
                      HWY_ATTR { store(sum, first + tile * tile_size + at); });
    }
    for (Index tile = 0; tile < tiles_; ++tile) collect_tile(layer, tile, to, adds);
  }

  HWY_NOINLINE void spread_patch(const Rows& from, Index tile, Index channels) {
    const Index step = from.length();
    const Index to_step = patches_.length();
    const Index row_step = stride_ * step;
    const float* const corner =
        from[(tile / tiles_across_ * stride_ + tile % tiles_across_) * kTileSide];
    float* const to = patches_[tile * kPatchArea];
    for (Index at = 0; at < channels; at += kLanes) {
      std::array<Strip, kPatchSide> rows;
      for (Index y = 0; y < kPatchSide; ++y)
        rows[y] = spread(load_strip(corner + y * row_step + at, step));
      for (Index x = 0; x < kPatchSide; ++x) {
        const Strip column =
            spread({rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x], rows[5][x]});
        for (Index y = 0; y < kPatchSide; ++y)
          store(column[y], to + (y * kPatchSide + x) * to_step + at);
      }
    }
  }

  // Places off the board are left at zero.
  HWY_NOINLINE void collect_tile(const Layer& layer, Index tile, Rows& to, bool adds) {
    const Index left = tile % tiles_across_ * kTileSide;
    const Index bottom = tile / tiles_across_ * kTileSide;
    const Index width = rules_.width - left;
    const Index height = std::min<Index>(kTileSide, rules_.height - bottom);
    const Index step = to.length();
    const Index row_step = stride_ * step;
    const float* const from = products_[tile * kPatchArea];
    float* const corner = to[(bottom + 1) * stride_ + left + 1];
    for (Index at = 0; at < step; at += kLanes) {
      std::array<std::array<Vector, kTileSide>, kPatchSide> columns;
      for (Index x = 0; x < kPatchSide; ++x)
        columns[x] = collect(load_strip(from + x * step + at, kPatchSide * step));
      const Vector bias = load(layer.bias.data() + at);
      for (Index y = 0; y < height; ++y) {
        const auto row = collect({columns[0][y], columns[1][y], columns[2][y], columns[3][y],
                                  columns[4][y], columns[5][y]});
        for (Index x = 0; x < kTileSide && x < width; ++x) {
          float* const out = corner + y * row_step + x * step + at;
          store(rectified(hn::Add(row[x], adds ? hn::Add(bias, load(out)) : bias)), out);
        }
      }
    }
  }

  // No feature is below zero, so the places off the board change nothing.
  void pool() {
    for (Index at = 0; at < tower_.length(); at += kLanes) {
      Vector sum = splat(0);
      Vector most = splat(0);
      for (Index place = 0; place < places_; ++place) {
        sum = hn::Add(sum, load(tower_[place] + at));
        most = hn::Max(most, load(tower_[place] + at));
      }
      store(hn::Div(sum, splat(static_cast<float>(rules_.area()))), pooled_[0] + at);
      store(most, pooled_[1] + at);
    }
  }

  // Fills `units_`.
  void apply_to_pooled(const Layer& layer, bool rectifies) {
    Product{pooled_[0], 0, 1, layer.weights.data(), layer.inputs, layer.outputs}.compute_rows<1>(
        0, [&](Index, Index at, Vector sum) HWY_ATTR {
          sum = hn::Add(sum, load(layer.bias.data() + at));
          store(rectifies ? rectified(sum) : sum, units_[0] + at);
        });
  }

  float value() {
    apply_to_pooled(net_->value_first, true);
    const Layer& output = net_->value_output;
    return std::tanh(dot(units_[0], output.weights.data(), output.inputs) + *output.bias.data());
  }

  void policy(Evaluation& evaluation) {
    apply_to_pooled(net_->policy_context, false);
    const Index channels = tower_.length();
    for (int y = 0; y < rules_.height; ++y) {
      Product{tower_[place_of({0, y})],           channels, 1,
              net_->policy_hidden.weights.data(), channels, channels}
          .compute(rules_.width, [channels, context = units_[0], to = hidden_[y * rules_.width]](
                                     Index x, Index at, Vector sum) HWY_ATTR {
            store(rectified(hn::Add(sum, load(context + at))), to + x * channels + at);
          });
    }
    float* logit = evaluation.logits.data();
    for (const Point move : evaluation.rated)
      *logit++ = dot(hidden_[rules_.cell(move)], net_->policy_output.weights.data(), channels);
  }

  std::shared_ptr<const BakedResnet> net_;
  Rules rules_;
  PointSet board_;
  Index tiles_across_;
  Index tiles_;
  Index stride_;
  Index places_;
  // These three are [place][channel], over whole tiles and a border.
  Rows input_;
  Rows tower_;
  Rows inner_;
  // These two are [tile and place in its patch][channel].
  Rows patches_;
  Rows products_;
  // The channels' means, then their maxima.
  Rows pooled_;
  Rows units_;
  // [cell][channel]
  Rows hidden_;
};

std::unique_ptr<Evaluator> make_resnet_evaluator(const std::shared_ptr<const BakedResnet>& net,
                                                 const Rules& rules) {
  return std::make_unique<ResnetEvaluator>(net, rules);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(make_resnet_evaluator);

EvaluatorFactory resnet_evaluators(const Net& net) {
  return [baked = std::make_shared<const BakedResnet>(net)](const Rules& rules) {
    return HWY_DYNAMIC_DISPATCH(make_resnet_evaluator)(baked, rules);
  };
}

}  // namespace tengen
#endif
