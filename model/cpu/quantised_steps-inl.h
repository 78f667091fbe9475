// A fast net's steps with a row for each site, in 16-bit fixed point. The steps with one row
// stay in floats: their errors would reach all sites alike, and later layers amplify such errors
// most. Every instruction set gives the same bits.
#if defined(TENGEN_MODEL_CPU_QUANTISED_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_QUANTISED_STEPS_INL_H
#undef TENGEN_MODEL_CPU_QUANTISED_STEPS_INL_H
#else
#define TENGEN_MODEL_CPU_QUANTISED_STEPS_INL_H
#endif

#include <cmath>

#include "model/cpu/float_steps-inl.h"
#include "model/cpu/integers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// Its result is features, which end in ReLU, or a mixture.
class QuantisedStep : public CpuStep {
 public:
  // [site][feature]
  std::int16_t* rows = nullptr;
  // The bits after the binary point.
  int bits = kFeatureBits;
  // A step that makes features also begins their mixture here, which saves the Mix step a pass.
  std::int16_t* mixture = nullptr;
};

// Width is that of the rows, which unrolls the loops over them, or 0 for any multiple of MostLanes.
template <Index Width, std::size_t MostLanes>
struct Quantised {
  using Fixed = FixedPoint<MostLanes>;
  using Vector = Fixed::Vector;
  using Ints = Fixed::Ints;
  using Sums = Fixed::Sums;
  using Matrix = FixedMatrix<MostLanes>;
  static constexpr typename Fixed::ShortTag kShorts{};
  static constexpr typename Fixed::IntTag kInts{};
  static constexpr hn::Rebind<float, typename Fixed::IntTag> kFloats{};
  static constexpr Index kLanes = Fixed::kLanes;

  static HWY_INLINE Vector load(const std::int16_t* from) { return Fixed::load(from); }
  static HWY_INLINE void store(Vector value, std::int16_t* to) { Fixed::store(value, to); }
  // A site's own share of its mixture.
  static HWY_INLINE Vector own_share(Vector features, int dropped_bits) {
    const int factor = (1 << (15 - kFeatureBits + kMixtureBits)) >> dropped_bits;
    return hn::MulFixedPoint15(features, hn::Set(kShorts, static_cast<std::int16_t>(factor)));
  }
  // Applies ReLU, whose limit is that of 16 bits, and begins the features' mixture.
  static HWY_INLINE void store_features(Vector sum, std::int16_t* features, std::int16_t* mixture,
                                        int dropped_bits) {
    sum = hn::Max(sum, hn::Zero(kShorts));
    store(sum, features);
    store(own_share(sum, dropped_bits), mixture);
  }

  class Base : public QuantisedStep {
   public:
    Base(const Step& step, Program& program)
        : position_(program.reader.input()),
          input_(static_cast<QuantisedStep*>(program.step(step.input))),
          mixtures_(std::ranges::count(program.net.plan.steps, Operation::Mix, &Step::operation)),
          first_dropped_bits_(mixtures_ <= kMostShallowMixtures ? 1 : 0),
          width_(step.width),
          input_width_(input_ != nullptr ? program.net.plan.steps[step.input].width : 0) {}

   protected:
    Index width() const { return Width > 0 ? Width : width_; }
    Index input_width() const { return Width > 0 ? Width : input_width_; }

    // Takes memory for features and for their mixture. Features overwrite a residual that nothing
    // else reads.
    void take_features(const Step& step, Program& program) {
      const Plan& plan = program.net.plan;
      const int number = program.next();
      const int last = plan.last_reader(number);
      const bool is_in_place = step.residual != kNoStep && step.residual != step.input &&
                               plan.last_reader(step.residual) == number;
      rows = is_in_place ? program.shorts.keep(rows_of(program.step(step.residual)), last)
                         : program.shorts.take(program.size_of(step), number, last);
      const int mix = first_mix(plan, number);
      mixture = program.shorts.take(program.size_of(step), number,
                                    mix < std::ssize(plan.steps) ? plan.last_reader(mix) : number);
    }
    static int first_mix(const Plan& plan, int input) {
      const auto mixes = [&](const Step& step) {
        return step.operation == Operation::Mix && step.input == input;
      };
      return static_cast<int>(std::ranges::find_if(plan.steps, mixes) - plan.steps.begin());
    }
    static std::int16_t* rows_of(CpuStep* step) { return static_cast<QuantisedStep*>(step)->rows; }

    const NetInput& position_;
    QuantisedStep* input_;
    Index mixtures_;
    int first_dropped_bits_;

   private:
    Index width_;
    Index input_width_;
  };

  class Patterns final : public Base {
   public:
    Patterns(const Step& step, Program& program, const PreparedNet& net)
        : Base(step, program),
          table_(net.quantised_table.data()),
          forbidden_(net.quantised.at(step.name).values.data()) {
      this->take_features(step, program);
    }

    void forward() override {
      const NetInput& position = this->position_;
      const Index width = this->width();
      const std::int16_t* const table = table_;
      std::int16_t* const features = this->rows;
      std::int16_t* const mixed = this->mixture;
      const int dropped_bits = this->first_dropped_bits_;
      const PointSet& forbidden = position.observation->forbidden;
      const bool any_forbidden = !forbidden.empty();
      for (Index site = 0, count = position.count; site < count; ++site) {
        const auto patterns = position.patterns[site];
        const bool is_forbidden = any_forbidden && forbidden.contains(position.points[site]);
        for (Index at = 0; at < width; at += kLanes) {
          const auto entry = [&](int direction) HWY_ATTR {
            return load(table + patterns[direction] * width + at);
          };
          Sums sum = wide_sum(entry(0), entry(1)) + wide_sum(entry(2), entry(3));
          if (is_forbidden) sum = sum + wide_sum(load(forbidden_ + at), hn::Zero(kShorts));
          store_features(hn::ReorderDemote2To(kShorts, sum.low, sum.high),
                         features + site * width + at, mixed + site * width + at, dropped_bits);
        }
      }
    }

   private:
    static HWY_INLINE Sums wide_sum(Vector one, Vector other) {
      const Vector ones = hn::Set(kShorts, 1);
      return {Fixed::add_products(hn::InterleaveLower(kShorts, one, other), ones, hn::Zero(kInts)),
              Fixed::add_products(hn::InterleaveUpper(kShorts, one, other), ones, hn::Zero(kInts))};
    }

    const std::int16_t* table_;
    const std::int16_t* forbidden_;
  };

  // Nearly all mixtures fit in kMixtureBits, and the rest are made again with fewer.
  class Mix final : public Base {
   public:
    Mix(const Step& step, Program& program, const PreparedNet& net)
        : Base(step, program),
          program_(program),
          weights_(net.quantised.at(step.name).values.data()),
          is_begun_(Base::first_mix(program.net.plan, step.input) == program.next()) {
      this->rows = is_begun_ ? this->input_->mixture
                             : program.shorts.take(program.size_of(step), program.next(),
                                                   program.net.plan.last_reader(program.next()));
    }

    void forward() override {
      for (int dropped = this->first_dropped_bits_; dropped <= kMostDroppedBits; ++dropped) {
        this->bits = kMixtureBits - dropped;
        if (dropped > this->first_dropped_bits_ || !is_begun_) begin(dropped);
        if (add_pairs(weights_ + dropped * kPairClasses * this->width(), dropped)) return;
        if (++program_.overflows * this->mixtures_ > kOverflowBudget) break;
      }
      program_.needs_floats = true;
    }

   private:
    void begin(int dropped_bits) {
      for (Index at = 0, end = this->position_.count * this->width(); at < end; at += kLanes)
        store(own_share(load(this->input_->rows + at), dropped_bits), this->rows + at);
    }

    // Returns whether the mixtures fit. They saturate, so one that does not fit nearly always ends
    // close to its limit. One that falls back from there has lost a part of its terms, which a
    // 16-bit checksum of all terms shows, except with a chance of about one in 2^16.
    HWY_NOINLINE bool add_pairs(const std::int16_t* weights, int dropped_bits) {
      const NetInput& position = this->position_;
      const Index width = this->width();
      const Index count = position.count;
      const std::int16_t* const features = this->input_->rows;
      std::int16_t* const mixed = this->rows;
      // So many vectors of a site's features and sums stay in registers for all its pairs.
      constexpr Index kHeld = Width > 0 ? Width / kLanes : 1;
      constexpr hn::RebindToUnsigned<typename Fixed::ShortTag> kUnsigned;
      Vector differences = hn::Zero(kShorts);
      auto largest = hn::Zero(kUnsigned);
      for (Index at = 0; at < width; at += kHeld * kLanes) {
        std::array<Vector, kHeld> checksums;
        checksums.fill(hn::Zero(kShorts));
        const SitePair* pair = position.pairs.data();
        for (Index site = 0; site < count; ++site) {
          const Index one = site * width + at;
          std::array<Vector, kHeld> own;
          std::array<Vector, kHeld> sums;
          for (Index part = 0; part < kHeld; ++part) {
            own[part] = load(features + one + part * kLanes);
            sums[part] = load(mixed + one + part * kLanes);
            checksums[part] = hn::Add(checksums[part], own_share(own[part], dropped_bits));
          }
          // This loop's end is often mispredicted, so its addresses take as few steps as can be.
          for (const SitePair* const end = position.pairs.data() + position.first_pairs[site + 1];
               pair != end; ++pair) {
            const std::int16_t* const row = weights + at + pair->type * width;
            const std::int16_t* const from = features + at + pair->other * width;
            std::int16_t* const to = mixed + at + pair->other * width;
#pragma GCC unroll 8
            for (Index part = 0; part < kHeld; ++part) {
              const Vector weight = load(row + part * kLanes);
              const Vector received = hn::MulFixedPoint15(load(from + part * kLanes), weight);
              const Vector sent = hn::MulFixedPoint15(own[part], weight);
              sums[part] = hn::SaturatedAdd(sums[part], received);
              store(hn::SaturatedAdd(load(to + part * kLanes), sent), to + part * kLanes);
              checksums[part] = hn::Add(checksums[part], hn::Add(received, sent));
            }
          }
          for (Index part = 0; part < kHeld; ++part) store(sums[part], mixed + one + part * kLanes);
        }
        for (Index place = at; place < count * width; place += width) {
          for (Index part = 0; part < kHeld; ++part) {
            const Vector sum = load(mixed + place + part * kLanes);
            checksums[part] = hn::Sub(checksums[part], sum);
            largest = hn::Max(largest, hn::BitCast(kUnsigned, hn::Abs(sum)));
          }
        }
        for (const Vector checksum : checksums) differences = hn::Or(differences, checksum);
      }
      return hn::AllTrue(kShorts, hn::Eq(differences, hn::Zero(kShorts))) &&
             hn::AllTrue(kUnsigned, hn::Lt(largest, hn::Set(kUnsigned, 32'000)));
    }

    Program& program_;
    // [dropped bits][class][feature]
    const std::int16_t* weights_;
    bool is_begun_;
  };

  class Cells final : public Base {
   public:
    Cells(const Step& step, Program& program, const PreparedNet& net)
        : Base(step, program), table_(net.quantised.at(step.name).values.data()) {
      this->take_features(step, program);
    }

    void forward() override {
      constexpr int kShift = kFeatureBits - kCellEntryBits;
      const Index width = this->width();
      const std::int16_t* const table = table_;
      for (std::int16_t* to = this->rows; const CellSite& site : this->position_.cells) {
        for (Index at = 0; at < width; at += kLanes, to += kLanes) {
          Vector sum = hn::Zero(kShorts);
          for (const Index row : site.rows) sum = hn::Add(sum, load(table + row * width + at));
          sum = hn::Min(hn::Max(sum, hn::Zero(kShorts)), hn::Set(kShorts, INT16_MAX >> kShift));
          store(hn::ShiftLeft<kShift>(sum), to);
        }
      }
    }

   private:
    const std::int16_t* table_;
  };

  class Neighbours final : public Base {
   public:
    Neighbours(const Step& step, Program& program, const PreparedNet& net)
        : Base(step, program), weights_(net.quantised.at(step.name).values.data()) {
      this->bits = kMixtureBits - kMostDroppedBits;
      this->rows = program.shorts.take(program.size_of(step), program.next(),
                                       program.net.plan.last_reader(program.next()));
    }

    void forward() override {
      const Index width = this->width();
      const std::int16_t* const features = this->input_->rows;
      const std::int16_t* const weights = weights_;
      std::int16_t* const mixed = this->rows;
      for (Index place = 0; const CellSite& site : this->position_.cells) {
        for (Index at = 0; at < width; at += kLanes, place += kLanes) {
          Vector sum = own_share(load(features + place), kMostDroppedBits);
#pragma GCC unroll 8
          for (int way = 0; way < kNeighboursOfACell; ++way) {
            sum =
                hn::Add(sum, hn::MulFixedPoint15(load(features + site.neighbours[way] * width + at),
                                                 load(weights + site.classes[way] * width + at)));
          }
          store(sum, mixed + place);
        }
      }
    }

   private:
    const std::int16_t* weights_;
  };

  class Linear final : public Base {
   public:
    Linear(const Step& step, Program& program, const PreparedNet& net)
        : Linear(step, program, net.quantised.at(step.name)) {}
    Linear(const Step& step, Program& program, const PreparedNet::Quantised& weights)
        : Base(step, program),
          matrix_({weights.values.data(), weights.bits.size() * this->input_width()},
                  this->input_width()),
          fewest_bits_(std::ranges::min(weights.bits)),
          outputs_(
              matrix_.in_order(step.width, [](Index output) { return static_cast<int>(output); })),
          more_bits_(matrix_.in_order(
              step.width, [&](Index output) { return weights.bits[output] - fewest_bits_; })),
          zero_row_(1, step.width),
          zero_rows_(step.residual == kNoStep ? program.size_of(step) : 1),
          bias_(program.parameter(step.name + ".bias").values),
          context_(step.context == kNoStep ? zero_row_[0] : program.step(step.context)->result),
          residual_(step.residual == kNoStep ? zero_rows_.data()
                                             : Base::rows_of(program.step(step.residual))) {
      if (bias_ == nullptr) bias_ = zero_row_[0];
      this->take_features(step, program);
    }

    // A few rows after the last site may be worked out, but never read.
    void forward() override {
      const Index width = this->width();
      const Index inputs = this->input_width();
      const Index count = this->position_.count;
      const std::int16_t* const from = this->input_->rows;
      const std::int16_t* const residual = residual_;
      std::int16_t* const features = this->rows;
      std::int16_t* const mixed = this->mixture;
      const int dropped_bits = this->first_dropped_bits_;
      const int shift = this->input_->bits + fewest_bits_ - kFeatureBits;
      for (Index at = 0; at < width; at += kLanes) {
        const Scale low = scale_of(at, shift);
        const Scale high = scale_of(at + kLanes / 2, shift);
        const auto apply = [&]<Index Count>(Index first) HWY_ATTR {
          matrix_.template apply<Count>(
              inputs, at, {low.start, high.start},
              [&](Index row) { return from + (first + row) * inputs; },
              [&](Index row, const Sums& sums) HWY_ATTR {
                const Index place = (first + row) * width + at;
                const Vector change = hn::ReorderDemote2To(kShorts, low(sums.low), high(sums.high));
                store_features(hn::SaturatedAdd(load(residual + place), change), features + place,
                               mixed + place, dropped_bits);
              });
        };
        Index site = 0;
        for (; count - site > 2; site += Fixed::kGroup)
          apply.template operator()<Fixed::kGroup>(site);
        for (; site < count; ++site) apply.template operator()<1>(site);
      }
    }

   private:
    // Takes half a vector of sums to features. The offset's whole part comes after the shift, so
    // that no offset can overflow a sum; its fraction and the rounding are where the sum starts.
    struct Scale {
      Ints start;
      Ints whole;
      Ints shifts;
      Ints factors;
      int least_shift;

      HWY_INLINE Ints operator()(Ints sums) const {
        // Narrow instruction sets have no shift by a count for each lane.
        if constexpr (HWY_MAX_BYTES > 16) return hn::Add(hn::Shr(sums, shifts), whole);
        const Ints scaled = hn::Mul(hn::ShiftRightSame(sums, least_shift), factors);
        return hn::Add(hn::ShiftRight<kWeightBitsSpread>(scaled), whole);
      }
    };

    // The sums keep each four outputs together.
    template <class Tag>
    static HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const float* values,
                                               const std::int32_t* outputs) {
      if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, values + *outputs);
      } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, values, outputs + hn::MaxLanes(half)),
                           load_blocks(half, values, outputs));
      }
    }

    HWY_INLINE Scale scale_of(Index at, int least_shift) const {
      const Ints more = hn::Load(kInts, more_bits_.data() + at);
      const Ints shifts = hn::Add(more, hn::Set(kInts, least_shift));
      const auto limit = hn::Set(kFloats, 1 << 17);
      const std::int32_t* const outputs = outputs_.data() + at;
      auto offsets =
          hn::Add(load_blocks(kFloats, bias_, outputs), load_blocks(kFloats, context_, outputs));
      offsets = hn::Min(hn::Max(offsets, hn::Neg(limit)), limit);
      offsets =
          hn::Add(hn::Mul(offsets, hn::Set(kFloats, 1 << kFeatureBits)), hn::Set(kFloats, 0.5F));
      const Ints whole = hn::ConvertTo(kInts, offsets);
      const auto unit = hn::ConvertTo(kFloats, hn::Shl(hn::Set(kInts, 1), shifts));
      return {hn::ConvertTo(kInts, hn::Mul(hn::Sub(offsets, hn::ConvertTo(kFloats, whole)), unit)),
              whole, shifts, hn::Shr(hn::Set(kInts, 1 << kWeightBitsSpread), more), least_shift};
    }

    Matrix matrix_;
    int fewest_bits_;
    // In the order of the sums: each one's output, and how many more bits its weights have.
    Aligned<std::int32_t> outputs_;
    Aligned<std::int32_t> more_bits_;
    // These stand in for what the layer lacks.
    Rows zero_row_;
    Shorts zero_rows_;
    const float* bias_;
    const float* context_;
    const std::int16_t* residual_;
  };

  class Pool final : public Base {
   public:
    Pool(const Step& step, Program& program, const PreparedNet& /*net*/)
        : Base(step, program), scale_(program.net.plan.pool_scale(program.rules)) {
      this->result = program.take_floats(step);
    }

    void forward() override {
      const Index width = this->input_width();
      const std::int16_t* const features = this->input_->rows;
      for (Index at = 0, end = this->position_.count * width; at < width; at += kLanes) {
        Vector most = hn::Zero(kShorts);
        Ints both = hn::Zero(kInts);
        Ints odd = both;
#pragma GCC unroll 4
        for (Index place = at; place < end; place += width) {
          const Vector row = load(features + place);
          most = hn::Max(most, row);
          both = hn::Add(both, hn::BitCast(kInts, row));
          odd = hn::Add(odd, hn::ShiftRight<16>(hn::BitCast(kInts, row)));
        }
        store_floats(both, odd, scale_, this->result + at);
        const Ints maxima = hn::BitCast(kInts, most);
        store_floats(maxima, hn::ShiftRight<16>(maxima), 1, this->result + width + at);
      }
    }

   private:
    // `both` has the even lanes' numbers plus 2^16 times the odd lanes', and may have wrapped
    // around.
    static HWY_INLINE void store_floats(Ints both, Ints odd, float scale, float* to) {
      const auto unit = hn::Set(kFloats, scale / (1 << kFeatureBits));
      hn::StoreInterleaved2(
          hn::Mul(hn::ConvertTo(kFloats, hn::Sub(both, hn::ShiftLeft<16>(odd))), unit),
          hn::Mul(hn::ConvertTo(kFloats, odd), unit), kFloats, to);
    }

    float scale_;
  };

  // It serves both Output and Dot steps. The weights get as many bits as keep every sum in range.
  class Dot final : public Base {
   public:
    Dot(const Step& step, Program& program, const PreparedNet& /*net*/)
        : Base(step, program),
          source_(step, program),
          planes_(step.width),
          weights_(this->input_width()) {
      this->result = program.take_floats(step);
    }

    void forward() override {
      const float* const floats = source_.forward();
      for (Index plane = 0; plane < planes_; ++plane) {
        forward_plane(floats + plane * this->input_width(),
                      this->result + plane * this->position_.count);
      }
    }

   private:
    // It writes up to three numbers past the plane's end.
    void forward_plane(const float* floats, float* to) {
      const Index width = this->input_width();
      // By the Cauchy-Schwarz inequality, the weights' magnitudes add up to no more than this.
      const float total = std::sqrt(static_cast<float>(width) * dot(floats, floats, width)) + 1e-6F;
      const float scale = 32'000 / total;
      std::int16_t* const weights = weights_.data();
      for (Index at = 0; at < width; at += kLanes / 2) {
        constexpr hn::Rebind<std::int16_t, typename Fixed::IntTag> kHalf;
        const auto scaled = hn::Mul(hn::LoadU(kFloats, floats + at), hn::Set(kFloats, scale));
        hn::StoreU(hn::DemoteTo(kHalf, hn::NearestInt(scaled)), kHalf, weights + at);
      }
      const float unit = 1 / (scale * static_cast<float>(1 << this->input_->bits));
      const std::int16_t* const features = this->input_->rows;
      for (Index first = 0, count = this->position_.count; first < count; first += 4) {
        std::array<Ints, 4> products;
        products.fill(hn::Zero(kInts));
        for (Index at = 0; at < width; at += kLanes) {
          for (Index row = 0; row < 4; ++row) {
            products[row] = Fixed::add_products(load(features + (first + row) * width + at),
                                                load(weights + at), products[row]);
          }
        }
        Fixed::store_totals(products.data(), unit, to + first);
      }
    }

    RowWeights source_;
    Index planes_;
    Shorts weights_;
  };

  static std::unique_ptr<CpuStep> make(const Step& step, Program& program, const PreparedNet& net) {
    switch (step.operation) {
      case Operation::Patterns:
        return std::make_unique<Patterns>(step, program, net);
      case Operation::Mix:
        return std::make_unique<Mix>(step, program, net);
      case Operation::Cells:
        return std::make_unique<Cells>(step, program, net);
      case Operation::Neighbours:
        return std::make_unique<Neighbours>(step, program, net);
      case Operation::Pool:
        return std::make_unique<Pool>(step, program, net);
      case Operation::Linear:
        return std::make_unique<Linear>(step, program, net);
      case Operation::Output:
      case Operation::Dot:
        return std::make_unique<Dot>(step, program, net);
      case Operation::Planes:
      case Operation::Convolution:
        break;
    }
    refuse_step(kQuantisedBackEnd, step, "it has no convolutions");
  }
};

// PreparedNet has refused what these steps cannot run.
inline std::unique_ptr<CpuStep> make_quantised_step(const Step& step, Program& program,
                                                    const PreparedNet& net) {
  if (!step.is_per_site && step.operation != Operation::Pool) return make_float_step(step, program);
  constexpr std::size_t kWidest = std::min(32, HWY_MAX_BYTES / 2);
  constexpr std::size_t kNarrow = std::min<std::size_t>(kWidest, kRowMultiple);
  const int width = step.input == kNoStep ? step.width : net.net.plan.steps[step.input].width;
  if (step.operation != Operation::Linear || step.width == width) {
    if (width == 32) return Quantised<32, kWidest>::make(step, program, net);
    if (width == 64) return Quantised<64, kWidest>::make(step, program, net);
  }
  return Quantised<0, kNarrow>::make(step, program, net);
}

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
