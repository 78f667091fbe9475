#include "trainer/learning/checkpoint_play.h"

#include "arena/players/roster.h"

namespace tengen {

SelfPlaySetup::SelfPlaySetup(const ModelCheckpoint& checkpoint, const SelfPlaySettings& configured)
    : settings(configured) {
  checkpoint.suit(settings);
  evaluators =
      checkpoint.evaluators(settings.servers > 0 ? ModelCheckpoint::Workload::BatchedSelfPlay
                                                 : ModelCheckpoint::Workload::SelfPlay);
}

Entrant checkpoint_entrant(const std::shared_ptr<const ModelCheckpoint>& checkpoint,
                           const Rules& game, int simulations) {
  // A net's player takes its search settings from the labels, and its evaluators from the context.
  Net labels;
  labels.rules = game;
  labels.tactics = checkpoint->style().tactics;
  labels.visit_targets = checkpoint->style().visit_targets;
  return net_entrant("net", labels, {.nodes = simulations}, {[checkpoint](const Net&, Precision) {
                       return checkpoint->evaluators(ModelCheckpoint::Workload::Match);
                     }});
}

}  // namespace tengen
