#include "model/plan/plan.h"

#include "model/plan/planner.h"
#include "support/error.h"

namespace tengen {

int Plan::last_reader(int step) const {
  const auto count = static_cast<int>(steps.size());
  if (std::ranges::count(heads, step, &Head::step) > 0) return count;
  int reader = count - 1;
  while (reader > step && steps[reader].input != step && steps[reader].residual != step &&
         steps[reader].context != step)
    --reader;
  return reader;
}

Plan Plan::for_play() const {
  Plan plan = *this;
  plan.heads.resize(kValueHead + 1);
  for (int step = static_cast<int>(steps.size()) - 1; step >= 0; --step) {
    if (plan.last_reader(step) > step) continue;
    plan.steps.erase(plan.steps.begin() + step);
    const auto renumber = [step](int& number) { number -= number > step ? 1 : 0; };
    for (Head& head : plan.heads) renumber(head.step);
    for (Step& later : plan.steps) {
      for (int* const number : {&later.input, &later.residual, &later.context}) renumber(*number);
    }
  }
  return plan;
}

Plan plan_of(const NetShape& shape) {
  return shape.kind == NetKind::Pairs   ? pairs_plan(shape)
         : shape.kind == NetKind::Lines ? lines_plan(shape)
                                        : resnet_plan(shape);
}

void learn_heads(const Plan& plan, const Sample& sample, const PointSet& sites,
                 const std::function<std::size_t(const Head&)>& offset_of, const float* outputs,
                 float* gradient, std::span<double> losses) {
  InlineVector<Point, kMaxPoints> points;
  for (const Point site : sites) points.push_back(site);
  for (std::size_t number = 0; const Head& head : plan.heads) {
    const bool is_per_site = plan.steps[head.step].is_per_site;
    const std::size_t count = is_per_site ? points.size() : 1;
    const std::size_t offset = offset_of(head);
    losses[number++] += head.learn(sample, {points.begin(), is_per_site ? count : 0},
                                   {outputs + offset, count}, {gradient + offset, count});
  }
}

void refuse_step(std::string_view back_end, const Step& step, std::string_view why) {
  throw InputError("{} cannot run the step '{}' of the net's plan: {}", back_end, step.name, why);
}

}  // namespace tengen
