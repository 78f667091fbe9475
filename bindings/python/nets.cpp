#include "bindings/python/nets.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "bindings/python/arrays.h"
#include "bindings/python/bindings.h"
#include "selfplay/examples.h"
#include "support/platform/surroundings.h"
#include "support/text.h"

namespace tengen::python {
namespace {

// A value that has been rounded to 16 bits may be a little too large.
constexpr float kLargestValue = 1.01F;

class FunctionEvaluator final : public Evaluator {
 public:
  FunctionEvaluator(SharedObject function, std::shared_ptr<Caller> caller, const Rules& rules)
      : function_(std::move(function)), caller_(std::move(caller)), rules_(rules) {}

  bool gains_from_batches() const override { return true; }

  void evaluate(std::span<const Leaf> leaves, std::span<Evaluation> evaluations) override {
    // The user may keep the planes, so each batch has its own.
    std::vector<float> planes(leaves.size() * planes_size(rules_));
    for (std::size_t index = 0; index < leaves.size(); ++index)
      write_planes(leaves[index].observation, rules_, &planes[index * planes_size(rules_)]);
    const auto moves = static_cast<std::size_t>(policy_size(rules_));
    caller_->call([&] {
      const nb::object outputs =
          (*function_)(array_of(std::move(planes), planes_shape(leaves.size(), rules_)), moves);
      copy(outputs[0], logits_);
      copy(outputs[1], values_);
    });
    for (std::size_t index = 0; index < leaves.size(); ++index) {
      fill(leaves[index], std::span(logits_).subspan(index * moves, moves), values_[index],
           evaluations[index]);
    }
  }

 private:
  static void copy(const nb::object& array, std::vector<float>& numbers) {
    const auto floats = nb::cast<nb::ndarray<const float, nb::c_contig, nb::device::cpu>>(array);
    numbers.assign(floats.data(), floats.data() + floats.size());
  }

  void fill(const Leaf& leaf, std::span<const float> logits, float value,
            Evaluation& evaluation) const {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    if (!std::ranges::all_of(logits, [](float logit) { return logit < kInfinity; }))
      throw InputError("the net has returned a logit that is NaN or +inf");
    if (std::isnan(value)) throw InputError("the net has returned a value that is NaN");
    if (std::abs(value) > kLargestValue) {
      throw InputError(
          "the net has returned the value {}, but values run from -1 to 1; end in tanh", value);
    }
    evaluation.value = std::clamp(value, -1.0F, 1.0F);
    evaluation.rated = leaf.moves;
    float* next = evaluation.logits.data();
    for (const Point move : leaf.moves) {
      *next = logits[policy_index(move, rules_)];
      // A move that the net has ruled out gets the search's tiny prior.
      if (*next == -kInfinity) {
        evaluation.rated.erase(move);
      } else {
        ++next;
      }
    }
  }

  SharedObject function_;
  std::shared_ptr<Caller> caller_;
  Rules rules_;
  std::vector<float> logits_;
  std::vector<float> values_;
};

nb::tuple read_checkpoint(const std::string& path) {
  const TensorFile file = load_user_weights(path);
  const auto is_on = [&](const char* key, bool otherwise) {
    return file.metadata.contains(key) ? parse_switch(file.text(key)) : otherwise;
  };
  return nb::make_tuple(python_tensors(file), file.text("game"), is_on("tactics", true),
                        is_on("visit_targets", false));
}

}  // namespace

EvaluatorFactory function_evaluators(SharedObject function, std::shared_ptr<Caller> caller) {
  keep_freed_memory();
  return [function = std::move(function), caller = std::move(caller)](const Rules& rules) {
    return std::make_unique<FunctionEvaluator>(function, caller, rules);
  };
}

Net user_net(const nb::handle& net, const std::shared_ptr<Caller>& caller) {
  const auto game = nb::cast<std::optional<std::string>>(net.attr("_game"));
  Net labels;
  if (game) labels.rules = parse_rules(*game);
  labels.tactics = nb::cast<bool>(net.attr("_tactics"));
  labels.visit_targets = nb::cast<bool>(net.attr("_visit_targets"));
  const auto user = std::make_shared<UserNet>();
  user->name = nb::cast<std::string>(net.attr("_name"));
  user->evaluators = function_evaluators(share(net.attr("_evaluate")), caller);
  user->knows_its_game = game.has_value();
  labels.user = user;
  return labels;
}

nb::dict python_tensors(const TensorFile& file) {
  nb::dict tensors;
  for (const auto& [name, tensor] : file.tensors) {
    tensors[name.c_str()] =
        nb::make_tuple("F32", tensor.shape,
                       nb::bytearray(tensor.values.data(), tensor.values.size() * sizeof(float)));
  }
  for (const auto& [name, tensor] : file.raw_tensors) {
    tensors[name.c_str()] = nb::make_tuple(tensor.type, tensor.shape,
                                           nb::bytearray(tensor.bytes.data(), tensor.bytes.size()));
  }
  return tensors;
}

TensorFile tensor_file(const nb::handle& tensors) {
  TensorFile file;
  for (const auto [key, tensor] : nb::cast<nb::dict>(tensors)) {
    const auto name = nb::cast<std::string>(key);
    const auto type = nb::cast<std::string>(tensor[0]);
    const auto shape = nb::cast<std::vector<std::int64_t>>(tensor[1]);
    const auto bytes = nb::cast<nb::bytes>(tensor[2]);
    if (type == "F32") {
      StoredTensor& stored = file.tensors[name] = {shape, {}};
      stored.values.resize(bytes.size() / sizeof(float));
      std::memcpy(stored.values.data(), bytes.data(), bytes.size());
    } else {
      file.raw_tensors[name] = {type, shape, {bytes.c_str(), bytes.size()}};
    }
  }
  return file;
}

void bind_nets(nb::module_& module) { module.def("read_checkpoint", &read_checkpoint); }

}  // namespace tengen::python
