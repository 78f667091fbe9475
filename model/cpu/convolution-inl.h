// A resnet's input and convolutions on a CPU. Those are in Winograd's form F(4x4, 3x3), which takes
// a quarter of the multiplications (Lavin and Gray, "Fast Algorithms for Convolutional Neural
// Networks", 2016).
#if defined(TENGEN_MODEL_CPU_CONVOLUTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_CONVOLUTION_INL_H
#undef TENGEN_MODEL_CPU_CONVOLUTION_INL_H
#else
#define TENGEN_MODEL_CPU_CONVOLUTION_INL_H
#endif

#include "model/cpu/float_steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

using Strip = std::array<Vector, kPatchSide>;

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

// Its rows are padded to kRowMultiple.
class PlanesStep final : public FloatStep {
 public:
  PlanesStep(const Step& step, Program& program)
      : FloatStep(step, program), planes_(program.rules.area(), kRowMultiple) {
    result = planes_[0];
  }

  void forward() override {
    const Observation& seen = *position_.observation;
    for (Index site = 0; const Point point : position_.sites())
      write_input_planes(seen, point, planes_[site++]);
  }

 private:
  Rows planes_;
};

class ConvolutionStep final : public FloatStep {
 public:
  ConvolutionStep(const Step& step, Program& program, const PreparedNet::Convolution& kernels)
      : FloatStep(step, program),
        kernels_(kernels),
        residual_(program.step(step.residual)),
        board_width_(program.rules.width),
        board_height_(program.rules.height),
        tiles_across_((board_width_ + kTileSide - 1) / kTileSide),
        tiles_(tiles_across_ * ((board_height_ + kTileSide - 1) / kTileSide)),
        input_stride_(std::max<Index>(input_width_, kRowMultiple)),
        off_board_(1, input_stride_),
        patches_(program.floats.take(tiles_ * kPatchArea * input_stride_, program.next(),
                                     program.next())),
        products_(
            program.floats.take(tiles_ * kPatchArea * width_, program.next(), program.next())) {
    for (Index tile = 0; tile < tiles_; ++tile) {
      for (Index place = 0; place < kPatchArea; ++place) {
        const auto x = static_cast<int>(tile % tiles_across_ * kTileSide + place % kPatchSide - 1);
        const auto y = static_cast<int>(tile / tiles_across_ * kTileSide + place / kPatchSide - 1);
        sources_.push_back(program.rules.contains(x, y)
                               ? input_->result + (y * board_width_ + x) * input_stride_
                               : off_board_[0]);
      }
    }
  }

  void forward() override {
    for (Index tile = 0; tile < tiles_; ++tile) spread_patch(tile);
    for (Index place = 0; place < kPatchArea; ++place) {
      Product<>{patches_ + place * input_stride_,
                kPatchArea * input_stride_,
                1,
                kernels_.weights.data() + place * input_width_ * width_,
                input_width_,
                width_}
          .compute(tiles_, [step = kPatchArea * width_, first = products_ + place * width_](
                               Index tile, Index at, Vector sum)
                               HWY_ATTR { store(sum, first + tile * step + at); });
    }
    for (Index tile = 0; tile < tiles_; ++tile) collect_tile(tile);
  }

 private:
  HWY_NOINLINE void spread_patch(Index tile) {
    const Index step = input_stride_;
    float* const to = patches_ + tile * kPatchArea * step;
    for (Index at = 0, width = input_width_; at < width; at += kLanes) {
      std::array<Strip, kPatchSide> strips;
      for (Index y = 0; y < kPatchSide; ++y) {
        const float* const* const from = &sources_[tile * kPatchArea + y * kPatchSide];
        strips[y] = spread({load(from[0] + at), load(from[1] + at), load(from[2] + at),
                            load(from[3] + at), load(from[4] + at), load(from[5] + at)});
      }
      for (Index x = 0; x < kPatchSide; ++x) {
        const Strip column = spread(
            {strips[0][x], strips[1][x], strips[2][x], strips[3][x], strips[4][x], strips[5][x]});
        for (Index y = 0; y < kPatchSide; ++y)
          store(column[y], to + (y * kPatchSide + x) * step + at);
      }
    }
  }

  HWY_NOINLINE void collect_tile(Index tile) {
    const Index left = tile % tiles_across_ * kTileSide;
    const Index bottom = tile / tiles_across_ * kTileSide;
    const Index across = board_width_ - left;
    const Index height = std::min<Index>(kTileSide, board_height_ - bottom);
    const Index step = width_;
    const Index row_step = board_width_ * step;
    const Index corner = bottom * row_step + left * step;
    const float* const residual = residual_ != nullptr ? residual_->result + corner : nullptr;
    float* const to = result + corner;
    const Vector most = splat(relu_limit_);
    for (Index at = 0; at < step; at += kLanes) {
      std::array<std::array<Vector, kTileSide>, kPatchSide> columns;
      for (Index x = 0; x < kPatchSide; ++x) {
        const auto product = [&, first = products_ + (tile * kPatchArea + x) * step + at](Index y)
                                 HWY_ATTR { return load(first + y * kPatchSide * step); };
        columns[x] =
            collect({product(0), product(1), product(2), product(3), product(4), product(5)});
      }
      const Vector bias = load(kernels_.bias.data() + at);
      for (Index y = 0; y < height; ++y) {
        const auto row = collect({columns[0][y], columns[1][y], columns[2][y], columns[3][y],
                                  columns[4][y], columns[5][y]});
        for (Index x = 0; x < kTileSide && x < across; ++x) {
          const Index place = y * row_step + x * step + at;
          const Vector offset = residual != nullptr ? hn::Add(bias, load(residual + place)) : bias;
          store(clamped(hn::Add(row[x], offset), splat(0), most), to + place);
        }
      }
    }
  }

  const PreparedNet::Convolution& kernels_;
  CpuStep* residual_;
  Index board_width_;
  Index board_height_;
  Index tiles_across_;
  Index tiles_;
  Index input_stride_;
  Rows off_board_;
  // These three are [tile][place in its patch]: the input's row, its transform, and the products.
  std::vector<const float*> sources_;
  float* patches_;
  float* products_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
