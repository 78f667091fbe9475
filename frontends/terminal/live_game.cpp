#include "frontends/terminal/live_game.h"

#include <utility>

#include "arena/players/clock.h"
#include "arena/players/difficulty.h"
#include "arena/players/negotiation.h"
#include "game/notation.h"
#include "game/records/record_writer.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kMostHintMilliseconds = 10'000;
constexpr double kDefaultHintMilliseconds = 1000;

}  // namespace

LiveGame::LiveGame(Session session, const Entrants& entrants, PlayerContext context,
                   std::uint64_t seed)
    : session_(std::move(session)), context_(std::move(context)), random_(seed) {
  for (int seat = 0; seat < 2; ++seat) {
    const std::optional<Entrant>& entrant = entrants[seat];
    const std::string& given = session_.state().seats[seat].name;
    session_.set_seat(seat, entrant ? entrant->name : given.empty() ? "human" : given, !entrant);
    if (entrant)
      engines_[seat]
          .emplace(SeatedEngine{*entrant, entrant->make()})
          .player->new_game(derive_seed(seed, seat));
  }
  since_charged_ = {};
}

std::string LiveGame::state() const {
  const std::optional<int> seat = session_.seat_to_act();
  if (!seat || session_.is_persons_turn()) return session_.describe();
  return fmt::format("{} {}", to_string(kColors[session_.seat_of(Color::Black) ^ *seat]),
                     session_.state().is_paused ? "is paused." : "is thinking.");
}

std::optional<LiveGame::Analysis> LiveGame::analysis() const {
  const std::scoped_lock held(analysis_lock_);
  return analysis_;
}

void LiveGame::update_clocks() {
  session_.spend(std::exchange(since_charged_, {}).milliseconds());
  if (!session_.seat_to_act()) stop_thinking();
}

void LiveGame::start_thinking(SeatedEngine& engine, const Limits& allowance) {
  stop_ = {};
  const Entrant& entrant = engine.entrant;
  if (const Opening* const opening = session_.opening()) {
    if (!engine.negotiator) engine.negotiator = entrant.make_negotiator();
    analysis_.reset();
    search_ = std::async(
        std::launch::async,
        [&player = *engine.negotiator, opening = *opening, seed = random_(),
         limits = within_allowance(entrant.opening_limits, allowance), stop = stop_.get_token()] {
          return SearchResult{.words = negotiate(opening, player, limits, seed, stop)};
        });
    return;
  }
  Player& player = *engine.player;
  player.on_progress = [this, side = position().to_move()](const Decision& decision) {
    const std::scoped_lock held(analysis_lock_);
    if (decision.value) analysis_ = {side, decision};
  };
  search_ =
      std::async(std::launch::async, [&player, limits = within_allowance(entrant.limits, allowance),
                                      position = position(), stop = stop_.get_token()] {
        const Decision decision = player.decide(position, limits, stop);
        player.on_progress(decision);
        return SearchResult{decision.turn};
      });
}

void LiveGame::stop_thinking() {
  stop_.request_stop();
  // Destroying the future waits for the search to end.
  search_ = {};
}

std::vector<std::string> LiveGame::take_result() {
  try {
    auto [turn, words] = search_.get();
    for (const Point point : turn) words.push_back(move_name(point, position().rules()));
    if (session_.is_persons_turn()) return hint_ = words;
    turn.empty() && session_.opening() != nullptr ? session_.take_words(words)
                                                  : session_.take_turn(turn);
    return words;
  } catch (const Resignation&) {
    session_.take_resignation();
    return {};
  } catch (const Forfeit& reason) {
    session_.forfeit(reason.what());
    return {};
  } catch (...) {
    // Otherwise the same search would start again at once.
    session_.set_paused(true);
    throw;
  }
}

void LiveGame::advance() {
  update_clocks();
  if (search_.valid()) {
    if (search_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) take_result();
  } else if (const std::optional<int> seat = session_.seat_to_act()) {
    if (std::optional<SeatedEngine>& engine = engines_[*seat];
        engine && !session_.state().is_paused)
      start_thinking(*engine, session_.allowance());
  }
}

std::vector<std::string> LiveGame::finish_thinking() {
  if (!search_.valid()) advance();
  if (search_.valid()) search_.wait();
  update_clocks();
  return search_.valid() ? take_result() : std::vector<std::string>();
}

void LiveGame::change(const std::function<void(Session&)>& action) {
  update_clocks();
  const NodeNumber before = session_.state().node;
  action(session_);
  stop_thinking();
  // An engine's analysis still holds after a move, but not after an undo. A hint's never does.
  if (session_.state().node < before || !hint_.empty()) analysis_.reset();
  hint_.clear();
}

void LiveGame::ask_for_hint() {
  if (!session_.is_persons_turn()) throw InputError("a hint is for your turn");
  if (search_.valid()) return;
  if (!hint_engine_) {
    const Rules& rules = position().rules();
    PlayerContext context = context_;
    if (context.default_milliseconds > kMostHintMilliseconds)
      context.default_milliseconds = kDefaultHintMilliseconds;
    const Entrant entrant =
        make_entrant(parse_player(resolve_difficulty("full", rules)), rules, context);
    hint_engine_.emplace(SeatedEngine{entrant, entrant.make()});
  }
  start_thinking(*hint_engine_, {});
}

void LiveGame::seat(int seat, std::string_view player) {
  const Rules& rules = position().rules();
  const PlayerSpec spec = parse_player_or_difficulty(trim(player), rules);
  std::optional<SeatedEngine> engine;
  if (spec.kind != PlayerSpec::Kind::Human) {
    const Entrant entrant = make_entrant(spec, rules, context_);
    engine.emplace(SeatedEngine{entrant, entrant.make()}).player->new_game(random_());
  }
  change([&](Session& session) { session.set_seat(seat, spec.label(), !engine); });
  engines_[seat] = std::move(engine);
}

int LiveGame::opponent() const {
  return engines_[0].has_value() == engines_[1].has_value() ? session_.seat_of(Color::White)
                                                            : static_cast<int>(!engines_[0]);
}

void LiveGame::rematch() {
  change([&](Session& session) {
    if (session.record().move_count > 0) earlier_games_.push_back(session.record());
    session = session.rematch();
  });
  std::swap(engines_[0], engines_[1]);
  for (std::optional<SeatedEngine>& engine : engines_) {
    if (engine) engine->player->new_game(random_());
  }
  analysis_.reset();
}

std::string LiveGame::save(const std::filesystem::path& file) const {
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable))
    throw InputError("{} exists; choose another name", quote(file.string()));
  RecordWriter writer(file);
  writer.add(session_.record());
  std::string warning;
  writer.write([&](const std::string& news) { warning = news; });
  return warning;
}

}  // namespace tengen
