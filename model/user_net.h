// Users' own nets, which their code evaluates. A file has the weights of such a net but never its
// code, so it plays only while the user has loaded a model to put those weights in.
#pragma once

#include "model/net.h"
#include "model/tensor_file.h"

namespace tengen {

// The name of the player that the loaded model is.
inline constexpr std::string_view kModelPlayer = "model";

struct UserNet {
  // The name of the user's class or function.
  std::string name;
  std::int64_t parameters = 0;
  // A net that is not a checkpoint has none.
  TensorFile weights{};
  // A net from a file has none.
  EvaluatorFactory evaluators{};
  // If not, it is taken to be for whatever game it is asked to play.
  bool knows_its_game = true;
};

struct LoadedModel {
  // The model with the weights that it has.
  Net net;
  // Makes evaluators for a copy of the model with other weights. A plain function cannot.
  std::function<EvaluatorFactory(const TensorFile&)> with_weights{};
};

// The model is loaded for as long as this lives. A process can have one at a time.
class ModelLoan {
 public:
  explicit ModelLoan(LoadedModel model);
  ~ModelLoan();
  ModelLoan(const ModelLoan&) = delete;
  ModelLoan& operator=(const ModelLoan&) = delete;
};

// It is null if there is none.
std::shared_ptr<const LoadedModel> loaded_model();

// Both throw an InputError if the net needs a model that is not loaded.
void check_can_run(const UserNet& net);
EvaluatorFactory user_evaluators(const UserNet& net);

// Lets all the players that get these evaluators fill batches together.
EvaluatorFactory shared_batches(EvaluatorFactory evaluators);

// Throws an InputError if it is a user's net.
void refuse_user_net(const Net& net);

}  // namespace tengen
