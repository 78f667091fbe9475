// Opening rules such as Swap2, which keep either player of five in a row from choosing a won start.
// There are two seats, of which the first places the first stone; colours may be swapped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/position.h"

namespace tengen {

enum class OpeningRule : std::uint8_t { Swap2, Soosyrv8, Taraguchi10, Rif, Pro };
inline constexpr std::array<std::string_view, 5> kOpeningRuleNames = {"swap2", "soosyrv8",
                                                                      "taraguchi10", "rif", "pro"};

OpeningRule parse_opening_rule(std::string_view name);
std::string to_string(OpeningRule rule);
bool is_for_renju(OpeningRule rule);
bool suits(OpeningRule rule, const Rules& rules);

// The points, including `point`, where a stone makes the same shape up to symmetry and translation.
PointSet symmetric_points(const Board& board, Point point);

// An opening under way. Each step is taken with one word: a point, or one of `choices`.
class Opening {
 public:
  enum class Step : std::uint8_t {
    Stone,
    Colour,  // "black" or "white" to play that; "add" in Swap2, and "offer" in Taraguchi-10
    Count,   // of the fifth stones to be offered
    Offer,
    Pick,
    Done,
  };

  static constexpr int kMostDeclared = 8;
  static constexpr int kTaraguchiOffers = 10;

  // A game that the rule does not suit is an InputError.
  Opening(OpeningRule rule, const Rules& rules);

  OpeningRule rule() const { return rule_; }
  const Position& position() const { return position_; }
  Step step() const { return step_; }
  bool is_done() const { return step_ == Step::Done; }
  // The seat that takes the next step: 0 or 1.
  int seat() const { return seat_; }
  int seat_of(Color color) const { return index_of(color) ^ black_seat_; }
  // The words of all the steps so far.
  const std::vector<std::string>& words() const { return words_; }
  const std::vector<Point>& offers() const { return offers_; }
  int offers_wanted() const { return offers_wanted_; }

  // The points or the words that this step accepts. One of the two is empty.
  PointSet points() const;
  std::vector<std::string> choices() const;
  // Describes the next step, as in "choose black or white".
  std::string request() const;

  // Returns the stone placed, if any. A word that is not allowed is an InputError, to no effect.
  Point take(std::string_view word);

 private:
  // How far from the centre the next stone may be.
  int reach() const;
  void take_choice(const std::string& word);
  void place(Point point);
  void advance_to(Step step, int seat);

  OpeningRule rule_;
  Position position_;
  Step step_ = Step::Stone;
  int seat_ = 0;
  int black_seat_ = 0;
  int offers_wanted_ = 0;
  std::vector<Point> offers_;
  std::vector<std::string> words_;
};

}  // namespace tengen
