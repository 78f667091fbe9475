// Moves a net's flat list of weights, and keeps their exponential moving average (EMA). Matrices
// move by SOAP or by Muon (Jordan et al., 2024), as the net's layout says, and the rest by AdamW
// (Loshchilov and Hutter, 2019).
#pragma once

#include <span>
#include <vector>

#include "model/net.h"
#include "trainer/config/config.h"
#include "trainer/learning/soap.h"

namespace tengen {

struct Optimizer {
  explicit Optimizer(const Net& start)
      : current(start),
        average(start),
        first_moment(start.plan.layout.trained_size),
        second_moment(start.plan.layout.trained_size),
        bases(soap_offset(start.plan.layout)),
        earlier_samples(start.samples.value_or(0)) {}

  // Grows both nets without changing what they compute. The seed is for their new weights. The
  // moments and the warm-up begin again.
  void grow(const NetShape& shape, std::uint64_t seed);
  // Every schedule counts these, so that a run from a trained net resumes where that one left off.
  std::int64_t all_samples() const { return earlier_samples + samples; }

  // The learning rate of the next step.
  double rate(const LearnerSettings& settings) const;

  // A step is one call for each of its `parts`, which may be on different threads, and then
  // end_step. `gradient_sum` is over `settings.batch` samples, as sum_gradients gives it.
  void move_part(std::span<const float> gradient_sum, const LearnerSettings& settings, int part,
                 int parts);
  void end_step(const LearnerSettings& settings);
  bool has_diverged() const;

  // The weights being trained.
  Net current;
  // Their EMA, which is the net that plays and is published.
  Net average;
  std::vector<float> first_moment;
  std::vector<float> second_moment;
  // SOAP's state, layer after layer.
  std::vector<float> bases;
  // The samples that the first net had learnt from. The steps and samples are of this run alone.
  std::int64_t earlier_samples;
  std::int64_t steps = 0;
  std::int64_t samples = 0;
  std::int64_t steps_at_growth = 0;

 private:
  std::int64_t next_number() const { return steps - steps_at_growth + 1; }
  // Turns the tensor's gradient into its change for a learning rate of 1.
  void find_direction(const TensorSpec& spec, std::span<float> gradient);
};

}  // namespace tengen
