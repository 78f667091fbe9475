#include "play/dialogue.h"

#include <istream>
#include <ostream>

#include "game/games/games.h"
#include "game/notation.h"
#include "support/line_input.h"
#include "support/random.h"
#include "support/text.h"

namespace tengen {
namespace {

class Dialogue {
 public:
  Dialogue(const Position& start, const Seats& seats, std::uint64_t seed, std::istream& input,
           std::ostream& output)
      : position_(start),
        first_move_(start.move_count()),
        seats_(seats),
        input_(input),
        output_(output) {
    for (int side = 0; side < 2; ++side) {
      if (const std::optional<Entrant>& seat = seats[side]) {
        engines_[side] = {seat->make(), seat->limits};
        engines_[side].player->new_game(derive_seed(seed, side));
      }
    }
  }

  void run() {
    output_ << fmt::format("{}. Black (X): {}. White (O): {}.\n", to_string(position_.rules()),
                           name(0), name(1));
    if (!engines_[0].player || !engines_[1].player) print_help();
    bool goes_on = true;
    while (goes_on && !position_.is_over()) {
      goes_on = is_person(position_.to_move()) ? person_turn() : engine_turn();
    }
    if (position_.is_over())
      output_ << '\n' << draw_board(position_) << describe_state(position_) << '\n';
    if (position_.move_count() > 0) output_ << "Moves: " << to_string(position_.moves()) << '\n';
  }

 private:
  struct Engine {
    std::unique_ptr<Player> player;
    Limits limits;
  };

  std::string name(int side) const {
    const std::optional<Entrant>& seat = seats_[side];
    return seat ? seat->name : "you";
  }
  bool is_person(Color color) const { return !engines_[index_of(color)].player; }

  void print_help() {
    const Rules& rules = position_.rules();
    output_ << fmt::format(
        "{}\nType {}, or undo, resign or quit.\n", printable(game_of(rules).summary),
        rules.stones_fall ? "a column's number" : "a point such as " + to_string(rules.centre()));
  }

  // Both kinds of turn return whether the game goes on.
  bool engine_turn() {
    const Color mover = position_.to_move();
    const Engine& engine = engines_[index_of(mover)];
    try {
      const Decision decision = engine.player->decide(position_, engine.limits, {});
      play_turn(position_, decision.turn);
      output_ << fmt::format("{} plays {}", to_string(mover), to_string(decision.turn, " "));
      if (decision.value)
        output_ << fmt::format(" (its win chance: {:.0f}%)", 50 * (*decision.value + 1));
      output_ << ".\n" << std::flush;
      return true;
    } catch (const Forfeit& reason) {
      output_ << fmt::format("{} forfeits: {}. {} wins.\n", to_string(mover), reason.what(),
                             to_string(opposite(mover)));
      return false;
    }
  }

  bool person_turn() {
    output_ << '\n' << draw_board(position_);
    while (true) {
      output_ << describe_state(position_) << " > " << std::flush;
      try {
        const std::optional<std::string> line = read_line(input_);
        if (!line) output_ << '\n';
        const std::string word = lower_case(trim(without_byte_order_mark(line.value_or("quit"))));
        if (word == "quit" || word == "exit" || word == "q") return false;
        if (word == "resign") {
          output_ << fmt::format("{} resigns. {} wins.\n", to_string(position_.to_move()),
                                 to_string(opposite(position_.to_move())));
          return false;
        }
        if (word.empty() || word == "help" || word == "?") {
          print_help();
          continue;
        }
        position_ = word == "undo" ? taken_back(position_, first_move_, seats_)
                                   : with_stones(position_, parse_moves(word, position_));
        return true;
      } catch (const InputError& error) {
        output_ << "Try again: " << error.what() << ".\n";
      }
    }
  }

  Position position_;
  int first_move_;
  const Seats& seats_;
  std::array<Engine, 2> engines_;
  std::istream& input_;
  std::ostream& output_;
};

}  // namespace

void play_dialogue(const Position& start, const Seats& seats, std::uint64_t seed,
                   std::istream& input, std::ostream& output) {
  Dialogue(start, seats, seed, input, output).run();
}

}  // namespace tengen
