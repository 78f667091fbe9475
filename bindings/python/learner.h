// The Learner of a user's PyTorch module. It draws the batches and keeps the schedules, and the
// package's `Trainer` takes the steps.
#pragma once

#include "bindings/python/caller.h"
#include "trainer/learning/learner.h"

namespace tengen::python {

// Call it from the caller's work.
std::shared_ptr<Learner> module_learner(SharedObject trainer, std::shared_ptr<Caller> caller,
                                        const Config& config);

}  // namespace tengen::python
