#include "trainer/startup/open_run.h"

#include "game/check.h"
#include "game/plugin/plugin.h"
#include "support/text.h"
#include "trainer/config/settings.h"

namespace tengen {
namespace {

// A finished run trains nothing, so its config.yaml must not come to name settings that it never
// used.
Config for_finished_run(const RunDirectory& directory, const RunState& state, const Config& wanted,
                        const Notify& notify) {
  Config kept = stored_config(directory, [](const std::string&) {}).value_or(state.config);
  kept.generations = wanted.generations;
  kept.tensorboard = wanted.tensorboard;
  for (const Setting& setting : all_settings()) {
    if (setting.get(kept) == setting.get(wanted)) continue;
    notify(
        fmt::format("{} stays {}, since the run is finished; to train further with {}, also give "
                    "--generations above {}",
                    setting.key, setting.get(kept), setting.get(wanted), state.metrics.generation));
  }
  return kept;
}

// A mistake in a plugin would train the wrong game, so a new run first looks for one.
void check_plugin(const Rules& rules) {
  constexpr int kQuickCheckGames = 50;
  if (!is_plugin(to_string(rules))) return;
  const auto mistakes = check_game(rules, kQuickCheckGames, 1).mistakes;
  if (!mistakes.empty())
    throw InputError("{} fails `check`: {}", to_string(rules), mistakes.front());
}

// The saved state, or generation 0 of a new run.
RunState current_state(RunWriter& writer, const Config& config, const RunStart& start,
                       const Notify& notify) {
  const RunDirectory& directory = writer.directory();
  const std::string name = directory.path().string();
  Learner& learner = *start.learner;
  std::optional<RunState> state = last_intact_state(directory, notify);
  if (state && state->learner_name != learner.name()) {
    throw InputError("{} is trained by the learner {}, not by {}; {}, or use --out for a new run",
                     name, quote(state->learner_name), quote(learner.name()),
                     learner.name() == kNetLearnerName ? "give its model" : "leave out the model");
  }
  if (state) at_place(name, [&] { check_same_run(state->config, config); });
  const bool has_init = start.started_from_another_net != nullptr;
  // Nothing has been learnt at generation 0, so --init may still replace the weights.
  const bool is_untrained = !state || state->metrics.generation == 0;
  if (is_untrained && !has_init && std::filesystem::exists(directory.pending_init_file())) {
    throw InputError(
        "{} was to start from an --init net, but stopped before it had saved that net; give --init "
        "again, or use --out for a new run",
        name);
  }
  if (!state || (has_init && is_untrained)) {
    check_plugin(config.game);
    if (has_init) writer.mark_init_pending();
    if (!start.notice.empty()) notify(start.notice);
    return {.config = config,
            .learner = learner.save(),
            .learner_name = learner.name(),
            .teacher = {start.teacher}};
  }
  if (has_init && start.started_from_another_net(directory)) {
    throw InputError(
        "{} did not start from the --init net; leave out --init to resume, or use --out for a new "
        "run",
        name);
  }
  at_place(directory.states()[state->metrics.generation].string(),
           [&] { learner.restore(state->learner, state->config); });
  // The file may have been of an older version.
  state->learner = learner.save();
  return std::move(*state);
}

}  // namespace

RunState open_run(RunWriter& writer, Config config, const RunStart& start, const Notify& notify) {
  const RunDirectory& directory = writer.directory();
  check_config(config);
  RunState state = current_state(writer, config, start, notify);
  const int generation = state.metrics.generation;
  if (generation >= std::max(config.generations, 1))
    config = for_finished_run(directory, state, config, notify);
  for (const std::string& change : describe_changes(state.config, config))
    notify(fmt::format("{} after generation {}", change, generation));
  for (const auto& file : {directory.nets()[generation], directory.latest_net()}) {
    if (!std::filesystem::exists(file)) continue;
    if (const auto fault = damage_in([&] { start.learner->load_checkpoint(file, config.game); }))
      notify(fmt::format("{}; writing it again from generation {}", *fault, generation));
  }
  // A trained generation keeps the labels of the settings that it was trained with.
  if (generation == 0) state.config = config;
  writer.resume_from(state, start.learner->checkpoint(state.config, generation)->encode(), config,
                     notify);
  state.config = config;
  return state;
}

}  // namespace tengen
