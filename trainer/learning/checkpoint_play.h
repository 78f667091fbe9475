// Puts any checkpoint to work, in self-play or in a match.
#pragma once

#include "arena/players/entrant.h"
#include "trainer/learning/learner.h"

namespace tengen {

struct SelfPlaySetup {
  SelfPlaySetup(const ModelCheckpoint& checkpoint, const SelfPlaySettings& configured);

  // These have the checkpoint's number of servers unless the config names one.
  SelfPlaySettings settings;
  EvaluatorFactory evaluators;
};

// A player that searches `simulations` nodes per turn.
Entrant checkpoint_entrant(const std::shared_ptr<const ModelCheckpoint>& checkpoint,
                           const Rules& game, int simulations);

}  // namespace tengen
