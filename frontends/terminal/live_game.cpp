#include "frontends/terminal/live_game.h"

#include <utility>

#include "arena/players/difficulty.h"
#include "arena/players/negotiation.h"
#include "game/notation.h"
#include "game/records/record_writer.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kMostHintMilliseconds = 10'000;
constexpr double kUsualHintMilliseconds = 1000;

Limits within(Limits own, Limits allowance) {
  if (!allowance.milliseconds) return own;
  if (own.milliseconds) allowance.cap_time(*own.milliseconds);
  own.milliseconds = allowance.milliseconds;
  own.most_milliseconds = allowance.most_milliseconds;
  return own;
}

}  // namespace

Table::Table(Session session, const Entrants& entrants, PlayerContext context, std::uint64_t seed)
    : session_(std::move(session)), context_(std::move(context)), random_(seed) {
  for (int seat = 0; seat < 2; ++seat) {
    const std::optional<Entrant>& entrant = entrants[seat];
    const std::string& given = session_.state().seats[seat].name;
    session_.set_seat(seat, entrant ? entrant->name : given.empty() ? "human" : given, !entrant);
    if (entrant)
      engines_[seat]
          .emplace(Thinker{*entrant, entrant->make()})
          .player->new_game(derive_seed(seed, seat));
  }
  since_charged_ = {};
}

std::string Table::state() const {
  const std::optional<int> seat = session_.seat_to_act();
  if (!seat || session_.is_persons_turn()) return session_.describe();
  return fmt::format("{} {}", to_string(kColors[session_.seat_of(Color::Black) ^ *seat]),
                     session_.state().is_paused ? "is paused." : "is thinking.");
}

std::optional<Table::Opinion> Table::opinion() const {
  const std::scoped_lock held(opinion_lock_);
  return opinion_;
}

void Table::pass_time() {
  session_.spend(std::exchange(since_charged_, {}).milliseconds());
  if (!session_.seat_to_act()) stop_thinking();
}

void Table::start_thinking(Thinker& thinker, const Limits& allowance) {
  stop_ = {};
  const Entrant& entrant = thinker.entrant;
  if (const Opening* const opening = session_.opening()) {
    if (!thinker.negotiator) thinker.negotiator = entrant.make_negotiator();
    opinion_.reset();
    thought_ =
        std::async(std::launch::async,
                   [&player = *thinker.negotiator, opening = *opening, seed = random_(),
                    limits = within(entrant.opening_limits, allowance), stop = stop_.get_token()] {
                     return Thought{.words = negotiate(opening, player, limits, seed, stop)};
                   });
    return;
  }
  Player& player = *thinker.player;
  player.on_progress = [this, side = position().to_move()](const Decision& decision) {
    const std::scoped_lock held(opinion_lock_);
    if (decision.value) opinion_ = {side, decision};
  };
  thought_ = std::async(std::launch::async, [&player, limits = within(entrant.limits, allowance),
                                             position = position(), stop = stop_.get_token()] {
    const Decision decision = player.decide(position, limits, stop);
    player.on_progress(decision);
    return Thought{decision.turn};
  });
}

void Table::stop_thinking() {
  stop_.request_stop();
  // The future's end waits for the search's.
  thought_ = {};
}

std::vector<std::string> Table::take_thought() {
  try {
    auto [turn, words] = thought_.get();
    for (const Point point : turn) words.push_back(to_string(point));
    if (session_.is_persons_turn()) return hint_ = words;
    turn.empty() && session_.opening() != nullptr ? session_.take_words(words)
                                                  : session_.take_turn(turn);
    return words;
  } catch (const Forfeit& reason) {
    session_.forfeit(reason.what());
    return {};
  } catch (...) {
    // Otherwise the same search would start again at once.
    session_.set_paused(true);
    throw;
  }
}

void Table::advance() {
  pass_time();
  if (thought_.valid()) {
    if (thought_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) take_thought();
  } else if (const std::optional<int> seat = session_.seat_to_act()) {
    if (std::optional<Thinker>& engine = engines_[*seat]; engine && !session_.state().is_paused)
      start_thinking(*engine, session_.allowance());
  }
}

std::vector<std::string> Table::finish_thinking() {
  if (!thought_.valid()) advance();
  if (thought_.valid()) thought_.wait();
  pass_time();
  return thought_.valid() ? take_thought() : std::vector<std::string>();
}

void Table::change(const std::function<void(Session&)>& action) {
  pass_time();
  const NodeNumber before = session_.state().node;
  action(session_);
  stop_thinking();
  // An opinion is about the position before a move, and a hint about the one that it was for.
  if (session_.state().node < before || !hint_.empty()) opinion_.reset();
  hint_.clear();
}

void Table::ask_for_hint() {
  if (!session_.is_persons_turn()) throw InputError("a hint is for your turn");
  if (thought_.valid()) return;
  if (!adviser_) {
    const Rules& rules = position().rules();
    PlayerContext tools = context_;
    if (tools.default_milliseconds > kMostHintMilliseconds)
      tools.default_milliseconds = kUsualHintMilliseconds;
    const Entrant entrant = make_entrant(parse_player(player_named("full", rules)), rules, tools);
    adviser_.emplace(Thinker{entrant, entrant.make()});
  }
  start_thinking(*adviser_, {});
}

void Table::seat(int seat, std::string_view player) {
  const Rules& rules = position().rules();
  PlayerSpec spec = parse_player(player_named(player, rules));
  spec.text = trim(player);
  std::optional<Thinker> engine;
  if (spec.kind != PlayerSpec::Kind::Human) {
    const Entrant entrant = make_entrant(spec, rules, context_);
    engine.emplace(Thinker{entrant, entrant.make()}).player->new_game(random_());
  }
  change([&](Session& session) { session.set_seat(seat, spec.label(), !engine); });
  engines_[seat] = std::move(engine);
}

int Table::opponent() const {
  return engines_[0].has_value() == engines_[1].has_value() ? session_.seat_of(Color::White)
                                                            : static_cast<int>(!engines_[0]);
}

void Table::rematch() {
  change([&](Session& session) {
    if (session.record().move_count > 0) earlier_games_.push_back(session.record());
    session = session.rematch();
  });
  std::swap(engines_[0], engines_[1]);
  for (std::optional<Thinker>& engine : engines_) {
    if (engine) engine->player->new_game(random_());
  }
  opinion_.reset();
}

std::string Table::save(const std::filesystem::path& file) const {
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
