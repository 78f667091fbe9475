// A game or a study in progress: a record, the current node, two seats and their clocks. The
// terminal, the plain dialogue and the page all show one. It runs no search and reads no clock.
#pragma once

#include <algorithm>

#include "game/opening_rule.h"
#include "game/records/record.h"
#include "search/player.h"

namespace tengen {

// One of the two players and their clock. Times are in milliseconds.
struct Seat {
  std::string name{};
  bool is_person = true;
  // The time for the whole game. If it is 0, the clock only counts up.
  double time = 0;
  double increment = 0;
  double used = 0;
  int turns = 0;

  double time_earned() const { return time + increment * turns; }
  double time_left() const { return std::max(time_earned() - used, 0.0); }
};

// Everything that a session stores besides its record.
struct SessionState {
  // The first seat begins as Black, but an opening rule may swap the colours.
  std::array<Seat, 2> seats{};
  // In a game, each new move becomes the main line. In a study, it becomes another variation, and
  // either side may be moved at any time.
  bool is_game = true;
  bool is_paused = false;
  NodeNumber node = kRoot;
  // The current line leads through `node` and ends at this node.
  NodeNumber tip = kRoot;
  // The time that the seat to act has used since the last move, or since a jump gave it the turn.
  double turn_time = 0;
  // A held pause only keeps an engine from moving in the middle of the line, and a jump ends it. A
  // pause that the user asked for lasts until it is lifted or a person moves.
  bool is_held = false;
};

// An action that is not allowed throws an InputError. Only `remove` ever deletes a move.
class Session {
 public:
  // Starts a game from the end of `start`, whose moves cannot be taken back.
  static Session game(Record start, const std::array<Seat, 2>& seats,
                      std::optional<OpeningRule> rule);
  // Resumes a saved game at the end of its main line. Both arrays are indexed by the colours at
  // that point. A clock continues from the record's reading unless it `restarts`.
  static Session resume(Record record, const std::array<Seat, 2>& colors,
                        std::array<bool, 2> restarts = {});
  // Restores a session from its state. The record's nodes must be in preorder, and stay so.
  Session(Record record, const SessionState& state);

  const Record& record() const { return record_; }
  const SessionState& state() const { return state_; }
  // The revision increases whenever the record changes.
  int revision() const { return revision_; }
  const Position& position() const { return position_; }
  const std::vector<NodeNumber>& line() const { return line_; }
  // Returns null unless the game is within the steps of its opening rule.
  const Opening* opening() const;

  int seat_of(Color color) const { return opening_ ? opening_->seat_of(color) : index_of(color); }
  // Returns nothing once the game is over.
  std::optional<int> seat_to_act() const;
  bool is_persons_turn() const;
  // Returns whether the main line has ended, whichever node is current.
  bool is_finished() const;
  std::optional<int> running_clock() const;
  // Returns the time limit for the engine to move, or no limit if it has no clock.
  Limits allowance() const;
  // Returns a status such as "White to move."
  std::string describe() const;

  // Plays a person's points or opening choices, which are separated by spaces.
  void say(std::string_view words);
  // Plays an engine's turn. Throws a Forfeit if the turn is incomplete or illegal.
  void take_turn(std::span<const Point> turn);
  void take_words(std::span<const std::string> words);
  void pass();

  // Resigns for the side to move if that is a person, and otherwise for its human opponent.
  void resign();
  // The engine that is to move resigns.
  void take_resignation();
  void forfeit(const std::string& reason);
  // Charges the running clock, which may end the game.
  void spend(double milliseconds);
  void set_paused(bool is_paused);
  void set_seat(int seat, std::string name, bool is_person);
  // Returns a new game from the same start, with the seats swapped.
  Session rematch() const;

  void go_to(NodeNumber node);
  // Goes to the position in which the node's move was made. If the node itself sets up that
  // position, a study gets a variation with only the set-up.
  void go_before(NodeNumber node);
  // Undo and redo go to a person's previous or next step. Undo first cancels a resignation.
  bool can_undo() const;
  void undo();
  void redo();

  void set_comment(NodeNumber node, std::string comment);
  // These act on the current node. A result stays with its line, and is stored as a comment while
  // that line is not the main one.
  void promote();
  void remove();

  void toggle_mark(Point point, std::string_view shape);
  // Keeps the board's size. The main line must be legal under the new rules.
  void change_rules(const Rules& rules);
  // Adds a line after the current node, with a comment on its first move, and stays at that node.
  void add_line(std::span<const Point> moves, const std::string& comment);

 private:
  // An ending is a resignation, a forfeit or a loss on time.
  bool has_ending() const;
  bool is_lost_on_time() const;
  void cancel_ending();
  std::string describe_ending() const;
  void end(Color loser, std::string_view reason);
  // Unlike `seat_to_act`, this returns a seat even if the game is over.
  int seat_of_mover() const;
  bool has_person() const { return state_.seats[0].is_person || state_.seats[1].is_person; }
  Color color_of(int seat) const { return kColors[seat_of(Color::Black) ^ seat]; }

  std::optional<OpeningRule> rule() const;
  // Returns the opening's state after the line. `actors` gets the seat that took each step.
  std::optional<Opening> replay_opening(std::span<const NodeNumber> line,
                                        std::vector<int>* actors = nullptr) const;
  std::ptrdiff_t depth() const;
  // Counts the seat's turns up to the current node.
  int turns_played(int seat) const;
  // Returns the depths at which undo and redo stop.
  std::vector<std::ptrdiff_t> stops() const;
  void show(NodeNumber node, NodeNumber tip);

  // Moves to the child with this move, and adds that child if there is none.
  void step_to(RecordNode step);
  // Plays the stones that `after` has beyond the current position.
  void play_up_to(const Position& after);
  NodeNumber find_existing_step(const RecordNode& step) const;
  // Marks the end of the main line, or of a former one, so that later moves become a variation.
  void close_line();
  // Runs the steps, and then updates the clocks, the main line and the result.
  void act(const std::function<void()>& steps);
  void refresh_after_edit(bool main_line_changed);
  void move_result_to_comment();
  void restore_result();
  void name_players();

  Record record_;
  SessionState state_;
  int revision_ = 0;
  std::vector<NodeNumber> line_;
  Position position_;
  std::optional<Opening> opening_;
};

}  // namespace tengen
