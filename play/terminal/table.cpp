#include "play/terminal/table.h"

#include "game/notation.h"
#include "game/records/record_writer.h"
#include "play/difficulty.h"
#include "support/text.h"

namespace tengen::terminal {

Table::Table(const Position& start, const Seats& seats, Equipment equipment, std::uint64_t seed)
    : start_(start), position_(start), equipment_(std::move(equipment)), random_(seed) {
  for (const Color color : kColors) take_seat(color, seats[index_of(color)]);
}

std::string Table::name(Color color) const {
  const std::optional<Entrant>& entrant = seats_[index_of(color)];
  return entrant ? entrant->name : "human";
}

std::string Table::state() const {
  const Color mover = position_.to_move();
  if (!ending_.empty())
    return fmt::format("{} {}. {} wins.", to_string(mover), ending_, to_string(opposite(mover)));
  if (is_over() || is_person(mover)) return describe_state(position_);
  return fmt::format("{} {}", to_string(mover), paused_ ? "is paused." : "is thinking.");
}

double Table::seconds_used(Color color) const {
  const bool runs = color == position_.to_move() && !is_over() && !paused_;
  return seconds_[index_of(color)] + (runs ? turn_clock_.seconds() : 0);
}

std::optional<Table::Opinion> Table::opinion() const {
  const std::scoped_lock held(opinion_lock_);
  return opinion_;
}

void Table::take_seat(Color color, const std::optional<Entrant>& entrant) {
  std::unique_ptr<Player> player = entrant ? entrant->make() : nullptr;
  if (player) player->new_game(random_());
  go_to(position_);
  players_[index_of(color)] = std::move(player);
  seats_[index_of(color)] = entrant;
}

void Table::start_thinking(Player& player, const Limits& limits) {
  player.on_progress = [this, side = position_.to_move()](const Decision& decision) {
    const std::scoped_lock held(opinion_lock_);
    if (decision.value) opinion_ = {side, decision};
  };
  stop_ = {};
  thought_ = std::async(std::launch::async,
                        [&player, limits, position = position_, stop = stop_.get_token()] {
                          Decision decision = player.decide(position, limits, stop);
                          player.on_progress(decision);
                          return decision;
                        });
}

void Table::stop_thinking() {
  stop_.request_stop();
  // The future's end waits for the search's.
  thought_ = {};
}

// Settles the clock, and drops whatever was under way.
void Table::go_to(const Position& position) {
  stop_thinking();
  seconds_ = {seconds_used(Color::Black), seconds_used(Color::White)};
  turn_clock_ = {};
  hint_.clear();
  position_ = position;
}

void Table::advance() {
  const Color mover = position_.to_move();
  const std::optional<Entrant>& entrant = seats_[index_of(mover)];
  if (!thought_.valid()) {
    if (entrant && !is_over() && !paused_)
      start_thinking(*players_[index_of(mover)], entrant->limits);
    return;
  }
  if (thought_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  try {
    const Decision decision = thought_.get();
    if (!entrant) {
      hint_ = decision.turn;
      return;
    }
    Position next = position_;
    play_turn(next, decision.turn);
    undone_.clear();
    go_to(next);
  } catch (const Forfeit& reason) {
    go_to(position_);
    ending_ = fmt::format("forfeits: {}", reason.what());
  } catch (...) {
    // Otherwise the same search would start again at once.
    toggle_pause();
    throw;
  }
}

void Table::check_persons_turn() const {
  if (is_over()) throw InputError("the game is over; rematch starts another");
  if (!is_person(position_.to_move())) throw InputError("it is not your turn");
}

void Table::place(std::span<const Point> points) {
  check_persons_turn();
  go_to(with_stones(position_, points));
  undone_.clear();
  paused_ = false;
}

void Table::undo() {
  const bool engines_only = !is_person(Color::Black) && !is_person(Color::White);
  if (!ending_.empty()) {
    go_to(position_);
    ending_.clear();
    return;
  }
  // Between engines, any stone may be taken back.
  const Position earlier =
      taken_back(position_, start_.move_count(), engines_only ? Seats() : seats_);
  undone_.push_back(position_);
  go_to(earlier);
  paused_ = engines_only;
  opinion_.reset();
}

void Table::redo() {
  if (undone_.empty() || !ending_.empty()) throw InputError("there is nothing to redo");
  go_to(undone_.back());
  undone_.pop_back();
}

void Table::ask_for_hint() {
  check_persons_turn();
  if (thought_.valid()) return;
  if (!adviser_) {
    const Rules& rules = start_.rules();
    adviser_ = make_entrant(parse_player(player_named("full", rules)), rules, equipment_).make();
  }
  start_thinking(*adviser_, {equipment_.default_milliseconds});
}

void Table::resign() {
  check_persons_turn();
  go_to(position_);
  ending_ = "resigns";
}

void Table::toggle_pause() {
  go_to(position_);
  paused_ = !paused_;
}

void Table::seat(Color color, std::string_view player) {
  PlayerSpec spec = parse_player(player_named(player, start_.rules()));
  spec.text = trim(player);
  take_seat(color, spec.kind == PlayerSpec::Kind::Human
                       ? std::nullopt
                       : std::optional(make_entrant(spec, start_.rules(), equipment_)));
}

Color Table::opponent() const {
  return is_person(Color::White) && !is_person(Color::Black) ? Color::Black : Color::White;
}

void Table::rematch() {
  go_to(start_);
  std::swap(seats_[0], seats_[1]);
  std::swap(players_[0], players_[1]);
  for (const std::unique_ptr<Player>& player : players_) {
    if (player) player->new_game(random_());
  }
  undone_.clear();
  ending_.clear();
  paused_ = false;
  seconds_ = {};
  opinion_.reset();
}

void Table::save(const std::filesystem::path& file) const {
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable))
    throw InputError("{} exists; choose another name", quote(file.string()));
  RecordWriter writer(file);
  const Result result =
      ending_.empty() ? Result::Unfinished : win_for(opposite(position_.to_move()));
  writer.add({position_, {name(Color::Black), name(Color::White), "", "UTF-8", result}});
  writer.write();
}

}  // namespace tengen::terminal
