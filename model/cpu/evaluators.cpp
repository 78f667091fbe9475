#include "model/cpu/evaluators.h"

#include "model/cpu/lines/evaluator.h"
#include "model/user_net.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/evaluators.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

#include "model/cpu/convolution-inl.h"
#include "model/cpu/quantised_steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tengen::HWY_NAMESPACE {
namespace {

class PlanEvaluator final : public Evaluator {
 public:
  PlanEvaluator(std::shared_ptr<const PreparedNet> net, const Rules& rules)
      : net_(std::move(net)),
        rules_(rules),
        reader_(rules, net_->net.shape),
        usual_(compile(!net_->quantised.empty())) {}

  bool gains_from_batches() const override { return false; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    const std::vector<Head>& heads = net_->net.plan.heads;
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      const NetInput& input = reader_.read(leaves[index].observation);
      Program* program = usual_.get();
      if (!run(*program)) {
        if (!in_floats_) in_floats_ = compile(false);
        run(*(program = in_floats_.get()));
      }
      fill_evaluation(rules_, leaves[index], input.set,
                      program->steps[heads[kPolicyHead].step]->result,
                      *program->steps[heads[kValueHead].step]->result, evaluations[index]);
    }
  }

 private:
  std::unique_ptr<CpuStep> make_step(const Step& step, Program& program, bool is_quantised) const {
    if (is_quantised) return make_quantised_step(step, program, *net_);
    if (step.operation == Operation::Planes) return std::make_unique<PlanesStep>(step, program);
    if (step.operation != Operation::Convolution) return make_float_step(step, program);
    return std::make_unique<ConvolutionStep>(step, program, net_->convolutions.at(step.name));
  }

  std::unique_ptr<Program> compile(bool is_quantised) const {
    auto program =
        std::make_unique<Program>(Program{net_->net, rules_, reader_, nullptr, net_->table.data()});
    for (const Step& step : net_->net.plan.steps)
      program->steps.push_back(make_step(step, *program, is_quantised));
    return program;
  }

  // Returns false if the position must be evaluated in floats instead.
  static bool run(Program& program) {
    program.overflows = 0;
    program.needs_floats = false;
    for (const auto& step : program.steps) {
      step->forward();
      if (program.needs_floats) return false;
    }
    return true;
  }

  std::shared_ptr<const PreparedNet> net_;
  Rules rules_;
  InputReader reader_;
  std::unique_ptr<Program> usual_;
  std::unique_ptr<Program> in_floats_;
};

std::unique_ptr<Evaluator> make_plan_evaluator(const std::shared_ptr<const PreparedNet>& net,
                                               const Rules& rules) {
  return std::make_unique<PlanEvaluator>(net, rules);
}

}  // namespace
}  // namespace tengen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(make_plan_evaluator);

EvaluatorFactory cpu_evaluators(const Net& net, int threads, Precision precision) {
  if (net.user) return shared_batches(user_evaluators(*net.user));
  // Training keeps every weight within its limit, but a file may come from elsewhere.
  for (const TensorSpec& spec : net.plan.layout.tensors) {
    const auto is_beyond = [&](float weight) { return std::abs(weight) > spec.limit; };
    if (std::ranges::any_of(net.tensor(spec.name), is_beyond)) precision = Precision::Float;
  }
  if (net.plan.has_gates && precision == Precision::Quantised) return line_evaluators(net, threads);
  return [prepared =
              std::make_shared<const PreparedNet>(net, precision, threads)](const Rules& rules) {
    return HWY_DYNAMIC_DISPATCH(make_plan_evaluator)(prepared, rules);
  };
}

std::size_t prepared_bytes(const Net& net, const Rules& rules) {
  if (net.user) return 0;
  const std::size_t weights = sizeof(float) * net.weights.size();
  if (net.plan.is_resnet()) return weights + weights * kPatchArea / 9;
  if (!net.plan.reads_patterns()) return 2 * weights;
  return 2 * weights +
         (sizeof(float) + sizeof(std::int16_t)) * table_width(net.plan) * pattern_count(rules);
}

}  // namespace tengen
#endif
