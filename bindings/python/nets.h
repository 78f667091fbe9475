// Nets and their tensors, between Python and Tengen.
#pragma once

#include "bindings/python/caller.h"
#include "model/user_net.h"

namespace tengen::python {

// So many games are played at once, whatever the cores, so that their leaves fill batches.
inline constexpr int kGamesAtOnce = 64;

// `function(planes, moves)` returns the logits and the values, as arrays of float32 of the right
// shapes. It runs on the caller's thread, with one batch at a time.
EvaluatorFactory function_evaluators(SharedObject function, std::shared_ptr<Caller> caller);

// A `tengen.Net`, which plays only while that caller runs.
Net user_net(const nb::handle& net, const std::shared_ptr<Caller>& caller);

// Python has a dict of names and (type, shape, bytes).
nb::dict python_tensors(const TensorFile& file);
TensorFile tensor_file(const nb::handle& tensors);

}  // namespace tengen::python
