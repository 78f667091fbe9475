#include "frontends/terminal/background_review.h"

#include <algorithm>

#include "arena/players/difficulty.h"
#include "frontends/analysis/annotation.h"
#include "support/error.h"

namespace tengen {

BackgroundReview::BackgroundReview(LiveGame& live)
    : live_(live), game_(live.session().record()), earlier_games_(live.earlier_games().size()) {
  if (!live.session().is_finished()) throw InputError("a review is for a game that is over");
  PlayerContext context = live.context();
  context.default_milliseconds = std::min(context.default_milliseconds, kReviewMilliseconds);
  context.analyses = true;
  const Rules& rules = game_.rules();
  const Entrant entrant =
      make_entrant(parse_player(resolve_difficulty("full", rules)), rules, context);
  review_ = std::async(std::launch::async, [this, entrant, threads = context.default_threads] {
    const std::unique_ptr<Player> player = entrant.make();
    std::vector<ReviewedMove> moves;
    review_backwards(game_, {*player, entrant.limits, threads}, stop_.get_token(),
                     [&](const ReviewedMove& move) {
                       moves.insert(moves.begin(), move);
                       ++judged_;
                     });
    return moves;
  });
}

bool BackgroundReview::is_current() const {
  const Record& now = live_.session().record();
  return live_.earlier_games().size() == earlier_games_ && now.move_count == game_.move_count &&
         std::ranges::equal(now.position.moves(), game_.position.moves());
}

bool BackgroundReview::is_ready() const {
  return !review_.valid() || review_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

std::string BackgroundReview::progress() const {
  return fmt::format("Reviewing: {} of {} moves.", judged_.load(), game_.move_count);
}

const std::vector<ReviewedMove>& BackgroundReview::mistakes() {
  if (!review_.valid()) return mistakes_;
  const std::vector<ReviewedMove> moves = review_.get();
  live_.change([&](Session& session) {
    SessionState state = session.state();
    state.node = state.tip = session.record().main_line().back();
    session = Session(annotated(session.record(), moves), state);
  });
  std::ranges::copy_if(moves, std::back_inserter(mistakes_), &ReviewedMove::is_mistake);
  return mistakes_;
}

void BackgroundReview::show(const ReviewedMove& mistake) {
  live_.change([&](Session& session) {
    const Record& game = session.record();
    session.go_to(game.tree.parent(node_of_move(game, mistake.number)));
  });
}

}  // namespace tengen
