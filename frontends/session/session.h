// A game or a study in progress: a record, a place in it, two seats and their clocks. The terminal,
// the dialogue and the page are all views of one. It neither thinks nor reads the time.
#pragma once

#include <algorithm>

#include "game/opening_rule.h"
#include "game/records/record.h"
#include "search/player.h"

namespace tengen {

// Times are in milliseconds.
struct Seat {
  std::string name{};
  bool is_person = true;
  // For the whole game; with 0 its clock only counts up.
  double time = 0;
  double increment = 0;
  double used = 0;
  int turns = 0;

  double time_earned() const { return time + increment * turns; }
  double time_left() const { return std::max(time_earned() - used, 0.0); }
};

// All that a session is besides its record.
struct SessionState {
  // The first begins as Black; an opening rule may change that.
  std::array<Seat, 2> seats{};
  // In a game each new move becomes the main line. In a study it is one more variation, and there
  // are no turns to wait for.
  bool is_game = true;
  bool is_paused = false;
  NodeNumber node = kRoot;
  // The line on show leads through `node` to this.
  NodeNumber tip = kRoot;
  // What the seat to act has used since the last move, or since a jump gave it the turn.
  double turn_time = 0;
  // Whether the pause only holds an engine in the middle of the line, and ends with a jump from
  // there. One that was asked for lasts until it is lifted, or a person moves.
  bool is_held = false;
};

// What cannot be done is an InputError. No move is ever dropped, but by `remove`.
class Session {
 public:
  // A game from the end of `start`, whose moves cannot be taken back.
  static Session game(Record start, const std::array<Seat, 2>& seats,
                      std::optional<OpeningRule> rule);
  // A saved game, from the end of its main line. Both arrays are by colour there. A clock goes on
  // as the record has it, unless it `restarts`.
  static Session resume(Record record, const std::array<Seat, 2>& colors,
                        std::array<bool, 2> restarts = {});
  // As it was left. The record's nodes must be in preorder, and stay so.
  Session(Record record, const SessionState& state);

  const Record& record() const { return record_; }
  const SessionState& state() const { return state_; }
  // It goes up whenever the record changes.
  int revision() const { return revision_; }
  const Position& position() const { return position_; }
  const std::vector<NodeNumber>& line() const { return line_; }
  // Null unless a game is in its opening rule's steps here.
  const Opening* opening() const;

  int seat_of(Color color) const { return opening_ ? opening_->seat_of(color) : index_of(color); }
  // Nobody once the game is over.
  std::optional<int> seat_to_act() const;
  bool is_persons_turn() const;
  // Whether the main line has ended, wherever the session is in it.
  bool is_finished() const;
  std::optional<int> running_clock() const;
  // For an engine whose turn it is; none without a clock.
  Limits allowance() const;
  // Such as "White to move."
  std::string describe() const;

  // A person's points or choices, with spaces between.
  void say(std::string_view words);
  // An engine's. A turn that is not whole and legal is a Forfeit.
  void take_turn(std::span<const Point> turn);
  void take_words(std::span<const std::string> words);
  void pass();

  // The side to move if that is a person, or else the person. It ends the main line.
  void resign();
  void forfeit(const std::string& reason);
  // Charges the running clock, which may end the game.
  void spend(double milliseconds);
  void set_paused(bool is_paused);
  void set_seat(int seat, std::string name, bool is_person);
  // From the same start, with the seats swapped.
  Session rematch() const;

  void go_to(NodeNumber node);
  // To the position in which the node's move was made. If the node itself sets that up, a study
  // gets a variation with the set-up alone.
  void go_before(NodeNumber node);
  // To the steps before and after that are a person's. Undo first lifts a resignation.
  bool can_undo() const;
  void undo();
  void redo();

  void set_comment(NodeNumber node, std::string comment);
  // These are about the node on show. A result stays with its line, as a comment while that is not
  // the main one.
  void promote();
  void remove();

  void toggle_mark(Point point, std::string_view shape);
  // On the same board. The main line must be possible under them.
  void change_rules(const Rules& rules);
  // Puts a line on show after it, with a comment on its first move, and stays here.
  void add_line(std::span<const Point> moves, const std::string& comment);

 private:
  // Whether the game was resigned, forfeited or lost on time.
  bool has_ending() const;
  bool is_lost_on_time() const;
  // Takes such an ending back.
  void lift_ending();
  std::string describe_ending() const;
  void end(Color loser, std::string_view reason);
  // Even if the game is over.
  int seat_on_turn() const;
  bool has_person() const { return state_.seats[0].is_person || state_.seats[1].is_person; }
  Color color_of(int seat) const { return kColors[seat_of(Color::Black) ^ seat]; }

  std::optional<OpeningRule> rule() const;
  // After the nodes of the line, and with the seat that took each one's step.
  std::optional<Opening> replay_opening(std::span<const NodeNumber> line,
                                        std::vector<int>* actors = nullptr) const;
  std::ptrdiff_t depth() const;
  // Up to the node on show.
  int turns_played(int seat) const;
  // The depths at which undo and redo stop.
  std::vector<std::ptrdiff_t> stops() const;
  void show(NodeNumber node, NodeNumber tip);

  // Goes on to the child with this move, which is added if there is none.
  void step_to(RecordNode step);
  // Plays the stones that `after` has beyond the current position.
  void play_up_to(const Position& after);
  NodeNumber known_step(const RecordNode& step) const;
  // What is added at the end of the main line, or of a former one, would become part of it; after
  // this it does not.
  void close_line();
  // Runs the steps, and then does what follows from them.
  void act(const std::function<void()>& steps);
  void restructured(bool main_line_changed);
  void put_result_aside();
  void take_result_back();
  void name_players();

  Record record_;
  SessionState state_;
  int revision_ = 0;
  std::vector<NodeNumber> line_;
  Position position_;
  std::optional<Opening> opening_;
};

}  // namespace tengen
