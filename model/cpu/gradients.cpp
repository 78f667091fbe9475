#include "model/cpu/gradients.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/gradients.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/cpu/float_steps-inl.h"
#include "model/cpu/learning_table-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

std::vector<double> add_plan_gradients(const Net& net, std::span<const Sample> samples,
                                       std::span<float> gradient) {
  const Plan& plan = net.plan;
  InputReader reader(net.rules, net.shape);
  Program program{net, net.rules, reader, gradient.data()};
  std::optional<LearningTable> table;
  if (plan.reads_patterns()) {
    program.table = table.emplace(program).entries();
    program.table_gradient = table->gradient();
  }
  for (const Step& step : plan.steps) program.steps.push_back(make_float_step(step, program));

  std::vector<HeadArrays> heads;
  heads.reserve(plan.heads.size());
  for (const Head& head : plan.heads)
    heads.push_back({program.steps[head.step]->result, program.steps[head.step]->gradient});
  std::vector<double> losses(plan.heads.size());
  for (const Sample& sample : samples) {
    NetInput& input = reader.read(sample.observation);
    if (table) table->look_up(sample.observation.phase, input);
    const auto size_of = [&](const Step& step) -> std::size_t {
      return (step.is_per_site ? input.count : 1) * step.width;
    };
    for (std::size_t number = 0; number < plan.steps.size(); ++number) {
      program.steps[number]->forward();
      std::fill_n(program.steps[number]->gradient, size_of(plan.steps[number]), 0.0F);
    }
    learn_heads(plan, sample, input.sites(), heads, losses);
    for (auto step = program.steps.rbegin(); step != program.steps.rend(); ++step)
      (*step)->backward();
  }
  if (table) table->backward();
  return losses;
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(add_plan_gradients);

std::vector<double> add_gradients(const Net& net, std::span<const Sample> samples,
                                  std::span<float> gradient) {
  if (!has_cpu_gradients(net.plan))
    refuse_step("a CPU's own training code", net.plan.steps.front(),
                "it is for `pairs` and `cells` nets");
  return HWY_DYNAMIC_DISPATCH(add_plan_gradients)(net, samples, gradient);
}

}  // namespace tengen
#endif
