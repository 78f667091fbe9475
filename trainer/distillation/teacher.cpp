#include "trainer/distillation/teacher.h"

#include "arena/openings/random_openings.h"
#include "arena/standings.h"
#include "support/text.h"
#include "trainer/learning/checkpoint_play.h"
#include "trainer/learning/net_learner.h"
#include "trainer/storage/recovery.h"

namespace tengen {
namespace {

// A short match comes first, so that a student that is far behind is spared the long one.
constexpr int kShortMatchGames = 20;
constexpr double kLeastShortMatchScore = 0.4;
constexpr int kLongMatchGames = 200;
// A match is due each time that self-play has played about this many more games.
constexpr int kGamesBetweenMatches = 1000;

// Whether a match is due, and shows the student at least level at equal simulations.
bool is_student_level(const RunState& state, const std::shared_ptr<const ModelCheckpoint>& student,
                      const Hardware& hardware) {
  const Config& config = state.config;
  const int generation = state.metrics.generation;
  if (!state.teacher.net || generation % (kGamesBetweenMatches / config.selfplay.games + 1) != 0)
    return false;
  Net teacher = *state.teacher.net;
  teacher.tactics = config.selfplay.search.tactics;
  std::vector<Entrant> entrants;
  for (const auto& net : {student, net_checkpoint(std::move(teacher), hardware)})
    entrants.push_back(checkpoint_entrant(net, config.game, config.selfplay.simulations));
  const std::stop_token stop = hardware.ranks->stop_token();
  const auto score = [&](int games) {
    const std::uint64_t seed = derive_seed(config.seed, Stream::Distillation, generation, games);
    const Tournament match{entrants, {{0, 1}},         games,
                           seed,     hardware.threads, config.selfplay.max_stones};
    Openings openings(random_openings(config.game, seed, stop));
    const std::vector<PlayedGame> played = play_tournament(match, openings, stop);
    return stop.stop_requested() ? 0 : Standings(match, played).pairings.front().score();
  };
  return score(kShortMatchGames) >= kLeastShortMatchScore && score(kLongMatchGames) >= 0.5;
}

std::string used_up(std::string_view source) {
  return fmt::format("the offline games of {} are used up", printable(source));
}

}  // namespace

int Teacher::last_taken(const RunState& state) const {
  const std::map<std::string, int>& last = state.teacher.last_taken;
  return offline_ && last.contains(offline_->identity) ? last.at(offline_->identity) : 0;
}

std::optional<int> Teacher::next_offline_generation(const RunState& state) const {
  return offline_ ? offline_->next_after(last_taken(state)) : std::nullopt;
}

void Teacher::resume(const RunDirectory& directory, RunState& state) {
  TeacherState& teacher = state.teacher;
  const std::string earlier = std::exchange(teacher.offline_source, "");
  if (!offline_) {
    if (!earlier.empty())
      notify_(fmt::format("{} has offline games left; give --games-from to use them",
                          printable(earlier)));
    return;
  }
  const int copied = teacher.last_taken.empty() ? offline_->last_copied_by(directory) : 0;
  if (copied > 0) teacher.last_taken[offline_->identity] = copied;
  const std::string name = printable(offline_->source.path().string());
  if (!next_offline_generation(state)) return notify_(used_up(name));
  teacher.offline_source = name;
}

std::vector<GameRecord> Teacher::take_offline_games(RunState& state) {
  const std::optional<int> next = next_offline_generation(state);
  if (!offline_ || !next) return {};
  if (const int due = last_taken(state) + 1; *next > due && !has_reported_gap_) {
    has_reported_gap_ = true;
    notify_(
        fmt::format("the teacher {} no longer has the games of generation {}; the student takes "
                    "those that are left, from generation {}",
                    state.teacher.offline_source, due, *next));
  }
  state.teacher.last_taken[offline_->identity] = *next;
  return intact_games(offline_->source, *next, notify_);
}

std::shared_ptr<const ModelCheckpoint> Teacher::player(
    const RunState& state, std::shared_ptr<const ModelCheckpoint> student) const {
  return state.teacher.net ? net_checkpoint(*state.teacher.net, hardware_) : std::move(student);
}

bool Teacher::retire_if_done(RunState& state,
                             const std::shared_ptr<const ModelCheckpoint>& student) {
  TeacherState& teacher = state.teacher;
  if (!teacher.net && teacher.offline_source.empty()) return true;
  Ranks& ranks = *hardware_.ranks;
  // The leader's verdict has a byte for the offline games and one for the net.
  std::string verdict;
  if (ranks.leads()) {
    verdict +=
        static_cast<char>(!teacher.offline_source.empty() && !next_offline_generation(state));
    verdict += static_cast<char>(is_student_level(state, student, hardware_));
  }
  verdict = ranks.broadcast(ranks.stop_token().stop_requested() ? "" : verdict);
  if (verdict.empty()) return false;
  if (verdict[0] != 0) notify_(used_up(std::exchange(teacher.offline_source, "")));
  if (verdict[1] != 0) {
    teacher.net.reset();
    notify_(fmt::format(
        "after generation {} the student is level with the --init net, and is now the run's net",
        state.metrics.generation));
  }
  return true;
}

}  // namespace tengen
