#include "game/opening_rule.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "game/notation.h"
#include "game/symmetry.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr int kRifOffers = 2;

// Swap2 names no central square.
int least_side(OpeningRule rule) { return rule == OpeningRule::Swap2 ? 5 : 9; }

PointSet central_square(const Rules& rules, int reach) {
  return PointSet::of(rules.centre()).grown(reach);
}

}  // namespace

OpeningRule parse_opening_rule(std::string_view name) {
  std::string plain(name);
  std::erase(plain, '-');
  return static_cast<OpeningRule>(parse_choice(plain, kOpeningRuleNames));
}

std::string to_string(OpeningRule rule) {
  return std::string(kOpeningRuleNames[static_cast<int>(rule)]);
}

bool is_for_renju(OpeningRule rule) {
  return rule != OpeningRule::Swap2 && rule != OpeningRule::Pro;
}

bool suits(OpeningRule rule, const Rules& rules) {
  return rules.row_length == 5 && rules.stones_per_turn == 1 && rules.is_free() &&
         std::min(rules.width, rules.height) >= least_side(rule);
}

PointSet symmetric_points(const Board& board, Point point) {
  const PointSet stones = board.occupied();
  const Rules plane{.width = kMaxSide, .height = kMaxSide};
  PointSet alike = PointSet::of(point);
  for (int number = 1; number < Symmetry::count(plane) && !stones.empty(); ++number) {
    // Apply a symmetry to the shape, and then shift it back to where it was.
    const Symmetry turn(plane, number);
    PointSet turned;
    for (const Point stone : stones) turned.insert(turn(stone));
    const auto image = [&](Point of) {
      const int x = turn(of).x() + stones.first().x() - turned.first().x();
      const int y = turn(of).y() + stones.first().y() - turned.first().y();
      return board.rules().contains(x, y) ? Point(x, y) : Point();
    };
    bool holds = static_cast<bool>(image(point));
    for (const Point stone : stones)
      holds = holds && image(stone) && board.stone_at(image(stone)) == board.stone_at(stone);
    if (holds) alike.insert(image(point));
  }
  return alike;
}

Opening::Opening(OpeningRule rule, const Rules& rules) : rule_(rule), position_(rules) {
  if (!suits(rule, rules)) {
    throw InputError("{0} is for five in a row on {1}x{1} or more, and not for {2}",
                     to_string(rule), least_side(rule), to_string(rules));
  }
  if (rule == OpeningRule::Rif) offers_wanted_ = kRifOffers;
}

int Opening::reach() const {
  const int placed = position_.move_count();
  if (rule_ == OpeningRule::Swap2) return kMaxSide;
  const int held = rule_ == OpeningRule::Pro ? 1 : rule_ == OpeningRule::Taraguchi10 ? 5 : 3;
  return placed < held ? placed : kMaxSide;
}

PointSet Opening::points() const {
  PointSet points;
  if (step_ == Step::Stone) {
    points = position_.legal_moves() & central_square(position_.rules(), reach());
    if (rule_ == OpeningRule::Pro && position_.move_count() == 2)
      points = points - central_square(position_.rules(), 2);
  } else if (step_ == Step::Offer) {
    points = position_.legal_moves();
    for (const Point offer : offers_) points = points - symmetric_points(position_.board(), offer);
  } else if (step_ == Step::Pick) {
    points = PointSet::of(offers_);
  }
  return points;
}

std::vector<std::string> Opening::choices() const {
  std::vector<std::string> all;
  if (step_ == Step::Count) {
    for (int count = 1; count <= kMostDeclared; ++count) all.push_back(std::to_string(count));
  } else if (step_ == Step::Colour) {
    all = {"black", "white"};
    if (rule_ == OpeningRule::Swap2 && position_.move_count() == 3) all.emplace_back("add");
    if (rule_ == OpeningRule::Taraguchi10 && position_.move_count() == 4) all.emplace_back("offer");
  }
  return all;
}

std::string Opening::request() const {
  const int number = position_.move_count() + 1;
  if (step_ == Step::Count) return "say how many fifth stones Black must offer, from 1 to 8";
  if (step_ == Step::Pick)
    return "pick the fifth stone from " + move_names(offers_, position_.rules(), ", ");
  if (step_ == Step::Offer) {
    return fmt::format("offer fifth stone {} of {}, no two of them symmetrical", offers_.size() + 1,
                       offers_wanted_);
  }
  if (step_ == Step::Colour) {
    std::string more;
    if (choices().back() == "add") more = ", or add two stones and let the other choose";
    if (choices().back() == "offer") more = ", or stay black and offer ten fifth stones";
    if (offers_wanted_ > 0)
      more = fmt::format("; Black will offer {} for the fifth stone", offers_wanted_);
    return "choose black or white" + more;
  }
  std::string where = "anywhere";
  if (reach() < kMaxSide) where = fmt::format("within the central {0}x{0}", 2 * reach() + 1);
  if (reach() == 0) where = "in the centre";
  if (rule_ == OpeningRule::Pro && number == 3) where = "outside the central 5x5";
  return fmt::format("place stone {}, a {} one, {}", number,
                     lower_case(to_string(position_.to_move())), where);
}

Point Opening::take(std::string_view word) {
  const std::string said = lower_case(trim(word));
  if (const std::vector<std::string> offered = choices(); !offered.empty()) {
    if (std::ranges::count(offered, said) == 0)
      throw InputError("{} is not one of {}", quote(said), fmt::join(offered, ", "));
    words_.push_back(said);
    take_choice(said);
    return {};
  }
  if (is_done()) throw InputError("the opening is over");
  const std::vector<Point> named = parse_points(said, position_.rules());
  if (named.size() != 1) throw InputError("give one point");
  const Point point = named.front();
  if (!position_.board().is_empty(point)) throw InputError("{} is taken", to_string(point));
  if (!points().contains(point))
    throw InputError("{} is not allowed: {}", to_string(point), request());
  words_.push_back(to_string(point));
  if (step_ != Step::Offer) {
    place(point);
    return point;
  }
  offers_.push_back(point);
  if (std::ssize(offers_) == offers_wanted_) advance_to(Step::Pick, 1 - seat_);
  return {};
}

void Opening::advance_to(Step step, int seat) {
  step_ = step;
  seat_ = seat;
}

void Opening::take_choice(const std::string& word) {
  if (step_ == Step::Count) {
    offers_wanted_ = word.front() - '0';
    return advance_to(Step::Colour, 1 - seat_);
  }
  if (word == "add") return advance_to(Step::Stone, seat_);
  if (word == "offer") offers_wanted_ = kTaraguchiOffers;
  black_seat_ = word == "white" ? 1 - seat_ : seat_;
  const int placed = position_.move_count();
  Step next = placed == 4 && offers_wanted_ > 0 ? Step::Offer : Step::Stone;
  if (rule_ == OpeningRule::Swap2 || placed == 5) next = Step::Done;
  advance_to(next, seat_of(position_.to_move()));
}

void Opening::place(Point point) {
  position_.play(point);
  const int placed = position_.move_count();
  const int mover = seat_of(position_.to_move());
  if (step_ == Step::Pick) {
    offers_.clear();
    advance_to(Step::Done, mover);
  } else if (rule_ == OpeningRule::Pro) {
    advance_to(placed == 3 ? Step::Done : Step::Stone, mover);
  } else if (rule_ == OpeningRule::Taraguchi10 || placed == 3 || placed == 5) {
    advance_to(Step::Colour, 1 - seat_);
  } else if (placed == 4 && rule_ == OpeningRule::Rif) {
    advance_to(Step::Offer, mover);
  } else if (placed == 4 && rule_ == OpeningRule::Soosyrv8) {
    advance_to(Step::Count, seat_);
  }
}

}  // namespace tengen
