// The Learner and the ModelCheckpoint of Tengen's own nets. Only these know of growth and the
// optimizer.
#pragma once

#include "trainer/hardware/hardware.h"
#include "trainer/learning/learner.h"

namespace tengen {

std::shared_ptr<Learner> net_learner(const Net& start, const Hardware& hardware);
std::shared_ptr<const ModelCheckpoint> net_checkpoint(Net net, const Hardware& hardware);

}  // namespace tengen
