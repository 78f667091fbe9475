#include "model/user_net.h"

#include <mutex>

#include "model/batch_queue.h"
#include "support/text.h"

namespace tengen {
namespace {

struct ModelSlot {
  std::mutex lock;
  std::shared_ptr<const LoadedModel> model;
};

ModelSlot& model_slot() {
  static ModelSlot slot;
  return slot;
}

std::shared_ptr<const LoadedModel> model_for(const UserNet& net) {
  std::shared_ptr<const LoadedModel> model = loaded_model();
  if (model && model->with_weights) return model;
  throw InputError(
      "it has the weights of the PyTorch module {}, but a file never has code; pass --model "
      "FILE.py, or in Python use tengen.Net(module, weights=PATH)",
      quote(net.name));
}

}  // namespace

ModelLoan::ModelLoan(LoadedModel model) {
  const std::scoped_lock held(model_slot().lock);
  if (model_slot().model) throw InputError("another model is being played or served already");
  model_slot().model = std::make_shared<const LoadedModel>(std::move(model));
}

ModelLoan::~ModelLoan() {
  // Freeing the model may have to wait for the user's interpreter, so the lock is released first.
  const std::shared_ptr<const LoadedModel> returned = loaded_model();
  const std::scoped_lock held(model_slot().lock);
  model_slot().model = nullptr;
}

std::shared_ptr<const LoadedModel> loaded_model() {
  const std::scoped_lock held(model_slot().lock);
  return model_slot().model;
}

void check_can_run(const UserNet& net) {
  if (!net.evaluators) model_for(net);
}

EvaluatorFactory user_evaluators(const UserNet& net) {
  return net.evaluators ? net.evaluators : model_for(net)->with_weights(net.weights);
}

EvaluatorFactory shared_batches(EvaluatorFactory evaluators) {
  constexpr int kLargestBatch = 512;
  return pooled(std::move(evaluators), kLargestBatch, /*servers=*/1);
}

void refuse_user_net(const Net& net) {
  if (!net.user) return;
  throw InputError("it is the Python model {}, and this needs one of Tengen's own nets",
                   quote(net.user->name));
}

}  // namespace tengen
