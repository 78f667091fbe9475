// A learning net's table of patterns, with the derivative of the perceptron that makes it. The
// perceptron runs once for each distinct pattern of a batch.
#if defined(TENGEN_MODEL_CPU_LEARNING_TABLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENGEN_MODEL_CPU_LEARNING_TABLE_INL_H
#undef TENGEN_MODEL_CPU_LEARNING_TABLE_INL_H
#else
#define TENGEN_MODEL_CPU_LEARNING_TABLE_INL_H
#endif

#include "model/cpu/dense-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {

// It has a row for each pattern that has occurred so far.
class LearningTable {
 public:
  explicit LearningTable(const Program& program)
      : first_weights_(program.parameter("pattern.first.weight")),
        first_bias_(program.parameter("pattern.first.bias")),
        second_layer_(program, "pattern.second"),
        features_layer_(program, "pattern.features"),
        arms_(arm_count(program.net.rules)),
        row_of_(pattern_count(program.net.rules), kUnseen),
        terms_(kArmTerms + 2 * arms_, program.net.plan.layout["pattern.first.bias"].shape[0]),
        first_(std::ssize(row_of_), terms_.length(), kUnset),
        second_(std::ssize(row_of_), program.net.shape.pattern_units, kUnset),
        entries_(std::ssize(row_of_), program.net.shape.channels, kUnset),
        gradient_(std::ssize(row_of_), entries_.length(), kUnset) {
    for_each_term([&](Index term, Index input) {
      for (Index unit = 0; unit < terms_.length(); ++unit)
        terms_[term][unit] += first_weights_.values[unit * kPatternInputs + input];
    });
    for (Index phase = 0; phase < 2; ++phase)
      add_row(first_bias_.values, terms_.length(), terms_[phase]);
  }

  // Both are [row][channel].
  const float* entries() const { return entries_[0]; }
  float* gradient() { return gradient_[0]; }

  // Replaces the sites' patterns by their rows.
  void look_up(int phase, Sites& sites) {
    const Index known = std::ssize(rows_);
    for (Index site = 0; site < sites.count; ++site) {
      for (int direction = 0; direction < kDirections; ++direction) {
        std::uint16_t& row = row_of_[sites.patterns[site][direction]];
        if (row == kUnseen) {
          row = static_cast<std::uint16_t>(rows_.size());
          const int arms = sites.arms[site][direction];
          rows_.push_back({arms / kArmSlots, arms % kArmSlots, phase});
        }
        sites.patterns[site][direction] = row;
      }
    }
    forward(known, std::ssize(rows_) - known);
  }

  // Adds to the perceptron's gradient, once the rows' gradients are complete.
  void backward() {
    Rows terms_back(kArmTerms + 2 * arms_, terms_.length());
    for (Index begin = 0; begin < std::ssize(rows_); begin += kBlock)
      backward(begin, std::min(kBlock, std::ssize(rows_) - begin), terms_back);
    for_each_term([&](Index term, Index input) {
      for (Index unit = 0; unit < terms_.length(); ++unit)
        first_weights_.gradient[unit * kPatternInputs + input] += terms_back[term][unit];
    });
    for (Index phase = 0; phase < 2; ++phase)
      add_row(terms_back[phase], terms_.length(), first_bias_.gradient);
  }

 private:
  static constexpr std::uint16_t kUnseen = 0xFFFF;
  // A reading's first sums have three terms: for the arm read first, the other, and the phase.
  // The phases' terms come first, and then two for each arm.
  static constexpr Index kArmTerms = 2;
  // So many rows stay in the cache on their way back.
  static constexpr Index kBlock = 48;

  struct Pattern {
    int one_arm;
    int other_arm;
    int phase;

    std::array<Index, 3> terms(bool reversed) const {
      const Index first = reversed ? other_arm : one_arm;
      const Index second = reversed ? one_arm : other_arm;
      return {kArmTerms + 2 * first, kArmTerms + 2 * second + 1, phase};
    }
  };

  // Calls `visit(term, input)` for each of the perceptron's inputs that a term stands for.
  template <class Visit>
  HWY_INLINE void for_each_term(Visit visit) const {
    for (int term = 0; term < 2 * arms_; ++term) {
      for (const int input : arm_inputs(term / 2, term % 2 == 1)) visit(kArmTerms + term, input);
    }
    visit(1, kPatternInputs - 1);
  }

  HWY_INLINE Vector first_sum(const std::array<Index, 3>& terms, Index at) const {
    return hn::Add(hn::Add(load(terms_[terms[0]] + at), load(terms_[terms[1]] + at)),
                   load(terms_[terms[2]] + at));
  }

  void forward(Index begin, Index count) {
    if (count == 0) return;
    for (Index row = begin; row < begin + count; ++row) {
      const auto forwards = rows_[row].terms(false);
      const auto backwards = rows_[row].terms(true);
      for (Index at = 0; at < first_.length(); at += kLanes) {
        store(hn::Add(hn::Max(first_sum(forwards, at), splat(0)),
                      hn::Max(first_sum(backwards, at), splat(0))),
              first_[row] + at);
      }
    }
    second_layer_.multiply(first_[begin], count, [&](Index row, Index at, Vector sum) HWY_ATTR {
      store(hn::Max(hn::Add(sum, load(second_layer_.bias() + at)), splat(0)),
            second_[begin + row] + at);
    });
    features_layer_.multiply(second_[begin], count, [&](Index row, Index at, Vector sum) HWY_ATTR {
      sum = hn::Add(sum, load(features_layer_.bias() + at));
      store(hn::Min(hn::Max(sum, splat(-kFeatureLimit)), splat(kFeatureLimit)),
            entries_[begin + row] + at);
    });
    std::fill_n(gradient_[begin], count * entries_.length(), 0.0F);
  }

  void backward(Index begin, Index count, Rows& terms_back) {
    for (Index at = 0; at < count * entries_.length(); at += kLanes) {
      const auto is_free = hn::Lt(hn::Abs(load(entries_[begin] + at)), splat(kFeatureLimit));
      store(hn::IfThenElseZero(is_free, load(gradient_[begin] + at)), gradient_[begin] + at);
    }
    Rows second_back(count, second_.length());
    features_layer_.backward(second_[begin], gradient_[begin], count, second_back[0]);
    for (Index at = 0; at < count * second_.length(); at += kLanes)
      store(hn::IfThenElseZero(hn::Gt(load(second_[begin] + at), splat(0)),
                               load(second_back[0] + at)),
            second_back[0] + at);
    Rows first_back(count, first_.length());
    second_layer_.backward(first_[begin], second_back[0], count, first_back[0]);
    for (Index row = 0; row < count; ++row) {
      for (const bool reversed : {false, true}) {
        const auto terms = rows_[begin + row].terms(reversed);
        for (Index at = 0; at < first_.length(); at += kLanes) {
          const Vector back = hn::IfThenElseZero(hn::Gt(first_sum(terms, at), splat(0)),
                                                 load(first_back[row] + at));
          for (const Index term : terms) add_to(back, terms_back[term] + at);
        }
      }
    }
  }

  Parameter first_weights_;
  Parameter first_bias_;
  Dense second_layer_;
  Dense features_layer_;
  Index arms_;
  // Each pattern's row.
  std::vector<std::uint16_t> row_of_;
  std::vector<Pattern> rows_;
  Rows terms_;
  // Each row's two hidden layers, entry and gradient.
  Rows first_;
  Rows second_;
  Rows entries_;
  Rows gradient_;
};

}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
