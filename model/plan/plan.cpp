#include "model/plan/plan.h"

#include <cmath>

#include "model/plan/planner.h"
#include "support/error.h"

namespace tengen {
namespace {

// Learns a policy that has several planes, or a pass.
double learn_moves(const Plan& plan, const Sample& sample, float weight,
                   std::span<const Point> sites, const HeadArrays& arrays) {
  const Head& head = plan.heads[kPolicyHead];
  const int count = static_cast<int>(sites.size()) * plan.steps[head.step].width;
  InlineVector<Point, Point::kSlots> moves;
  for (int index = 0; index < count; ++index)
    moves.push_back(plan.moves_pieces ? Point::from_slot(index) : sites[index]);
  moves.push_back(kPassMove);
  std::array<float, Point::kSlots> logits;
  std::array<float, Point::kSlots> gradient;
  *std::copy_n(arrays.outputs, count, logits.begin()) = 0;
  *std::copy_n(arrays.gradient, count, gradient.begin()) = 0;
  const double loss = head.learn(sample, weight, moves, std::span(logits).first(moves.size()),
                                 std::span(gradient).first(moves.size()));
  std::copy_n(gradient.begin(), count, arrays.gradient);
  return loss;
}

}  // namespace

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

Plan plan_of(const NetShape& shape, const Rules& rules) {
  if (shape.kind == NetKind::Pairs) return pairs_plan(shape);
  if (shape.kind == NetKind::Lines) return lines_plan(shape);
  return shape.kind == NetKind::Cells ? cells_plan(shape, rules) : resnet_plan(shape, rules);
}

void learn_heads(const Plan& plan, const Sample& sample, std::span<const Point> sites,
                 std::span<const HeadArrays> arrays, std::span<double> losses) {
  const float value = std::tanh(*arrays[kValueHead].outputs);
  for (int number = 0; number < std::ssize(plan.heads); ++number) {
    const Head& head = plan.heads[number];
    const float weight = number == kPolicyHead ? policy_weight(sample, value) : 1;
    if (number == kPolicyHead && (plan.has_pass || plan.moves_pieces)) {
      losses[number] += learn_moves(plan, sample, weight, sites, arrays[number]);
      continue;
    }
    const bool is_per_site = plan.steps[head.step].is_per_site;
    const std::size_t count = is_per_site ? sites.size() : 1;
    losses[number] += head.learn(sample, weight, sites.first(is_per_site ? count : 0),
                                 {arrays[number].outputs, count}, {arrays[number].gradient, count});
  }
}

void learn_heads(const Plan& plan, const Sample& sample, const PointSet& sites,
                 const std::function<std::size_t(const Head&)>& offset_of, const float* outputs,
                 float* gradient, std::span<double> losses) {
  InlineVector<Point, kMaxPoints> points;
  for (const Point site : sites) points.push_back(site);
  std::vector<HeadArrays> arrays;
  for (const Head& head : plan.heads) {
    const std::size_t offset = offset_of(head);
    arrays.push_back({outputs + offset, gradient + offset});
  }
  learn_heads(plan, sample, {points.begin(), points.end()}, arrays, losses);
}

void refuse_step(std::string_view back_end, const Step& step, std::string_view why) {
  throw InputError("{} cannot run the step '{}' of the net's plan: {}", back_end, step.name, why);
}

}  // namespace tengen
