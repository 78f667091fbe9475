#include "arena/players/negotiation.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "game/notation.h"
#include "game/random_opening.h"
#include "game/symmetry.h"

namespace tengen {
namespace {

using Step = Opening::Step;
using Words = std::vector<std::string>;

// How many of each are weighed.
constexpr int kSwap2Openings = 64;
constexpr int kRifOpenings = 16;
constexpr int kRifFourthStones = 6;
// Where the best is wanted, and where the number of offers will even out what is left.
constexpr int kStonesToWinWith = 16;
constexpr int kFourthStones = 9;
// Of the effort, for finding out which moves are likely.
constexpr double kLook = 0.02;
// The glance that each of many openings gets misses White's best defences, and overrates Black by
// about this.
constexpr float kFlattery = 0.1F;
// Whoever has the last choice of colour can count on about this.
constexpr float kWorthOfChoosing = 0.1F;

class Negotiator {
 public:
  Negotiator(const Opening& opening, Scales& scales)
      : opening_(opening), position_(opening.position()), scales_(scales) {}

  Words choose() {
    switch (opening_.step()) {
      case Step::Stone:
        return stones();
      case Step::Colour:
        return {colour()};
      case Step::Count:
        return {std::to_string(evenest_count(position_, 1).first)};
      case Step::Offer:
        return offers();
      default:
        return {to_string(scales_.best_of(position_, opening_.offers(), Color::White, 1))};
    }
  }

 private:
  // RIF and Pro leave few good choices, and a match of only the very best would repeat a few games.
  float whim() const {
    if (opening_.rule() == OpeningRule::Pro) return 8 * Scales::kSmallWhim;
    return (opening_.rule() == OpeningRule::Rif ? 3 : 2) * Scales::kSmallWhim;
  }

  // Black's value if White may pick among its best `offers` fifth stones.
  float worth_of_offers(const Position& four, int offers, double share) {
    return scales_.best_for_black(four, offers, share).back().value;
  }

  float worth_under_rif(const Position& three, double share) {
    const double each = share / (kRifFourthStones + 0.25);
    float least = 1;
    for (const Point fourth :
         scales_.likely_moves(three, three.legal_moves(), kRifFourthStones, each / 4)) {
      Position four = three;
      four.play(fourth);
      least = std::min(least, scales_.second_best(four, each));
    }
    return least;
  }

  // The number of offers that leaves the game most even, and how uneven that is.
  std::pair<int, float> evenest_count(const Position& four, double share) {
    const std::vector<WeighedMove> fifths =
        scales_.best_for_black(four, Opening::kMostDeclared, share);
    const auto best = std::ranges::min_element(
        fifths, {}, [](const WeighedMove& fifth) { return std::abs(fifth.value); });
    return {static_cast<int>(best - fifths.begin()) + 1, std::abs(best->value)};
  }

  Point any_of(const PointSet& points) { return points.nth(scales_.random().below(points.size())); }

  // Random stones, up to the choice of colour that follows them.
  Opening with_random_stones() {
    Opening made = opening_;
    if (made.rule() == OpeningRule::Swap2 && position_.move_count() == 0) {
      const Position cluster = random_opening(position_.rules(), 3, scales_.random());
      for (const Point stone : cluster.moves()) made.take(to_string(stone));
    }
    while (made.step() == Step::Stone) {
      const PointSet near = made.points() & made.position().board().occupied().grown(3);
      made.take(to_string(any_of(near.empty() ? made.points() : near)));
    }
    return made;
  }

  Words most_even_stones(int count, const std::function<float(const Position&, double)>& worth) {
    std::vector<Opening> field;
    std::set<std::uint64_t> seen;
    for (int draw = 0; draw < 4 * count && std::ssize(field) < count; ++draw) {
      Opening made = with_random_stones();
      if (seen.insert(symmetric_hash(made.position())).second) field.push_back(std::move(made));
    }
    const Words& words =
        field[scales_.cheapest(static_cast<int>(field.size()), 1, whim(),
                               [&](int index, double share) {
                                 return std::abs(worth(field[index].position(), share));
                               })]
            .words();
    return {words.begin() + std::ssize(opening_.words()), words.end()};
  }

  Words stones() {
    const int placed = position_.move_count();
    const PointSet allowed = opening_.points();
    switch (opening_.rule()) {
      case OpeningRule::Swap2:
        return most_even_stones(kSwap2Openings, [&](const Position& made, double share) {
          return scales_.value(made, share);
        });
      case OpeningRule::Pro:
        if (placed == 0) return {to_string(allowed.first())};
        return {to_string(scales_.best_of(
            position_, scales_.likely_moves(position_, allowed, kStonesToWinWith, kLook),
            position_.to_move(), 1 - kLook, whim()))};
      case OpeningRule::Taraguchi10:
        // The fourth and fifth stones can even out any first three.
        if (placed < 3) return {to_string(any_of(allowed))};
        if (placed == 4) return {to_string(scales_.most_even(position_, allowed, 0, 1))};
        break;
      default:
        // So can eight offers, and there any opening will do.
        if (placed < 3) {
          return most_even_stones(opening_.rule() == OpeningRule::Rif ? kRifOpenings : 1,
                                  [&](const Position& made, double share) {
                                    return worth_under_rif(made, share) - kFlattery;
                                  });
        }
    }
    return {to_string(scales_.cheapest_of(
        scales_.likely_moves(position_, allowed,
                             opening_.rule() == OpeningRule::Rif ? kStonesToWinWith : kFourthStones,
                             kLook),
        1 - kLook, whim(), [&](Point move, double share) { return cost_of_fourth(move, share); }))};
  }

  // What White stands to lose by this fourth stone.
  float cost_of_fourth(Point move, double share) {
    Position four = position_;
    four.play(move);
    if (opening_.rule() == OpeningRule::Rif) return scales_.second_best(four, share);
    if (opening_.rule() == OpeningRule::Soosyrv8) return evenest_count(four, share).second;
    // It is enough that ten offers do not pay.
    return std::max(worth_of_offers(four, Opening::kTaraguchiOffers, share), 0.0F);
  }

  std::string colour() {
    const int placed = position_.move_count();
    const OpeningRule rule = opening_.rule();
    const auto better = [](float worth) { return worth > 0 ? "black" : "white"; };
    if (rule == OpeningRule::Swap2 || placed == 5) return better(scales_.value(position_, 1));
    if (rule == OpeningRule::Rif) return better(worth_under_rif(position_, 1));
    if (placed < 3) return scales_.random().chance(0.5) ? "black" : "white";
    // White must place the fourth stone, and Black then has the choice.
    if (placed == 3) return "black";
    if (rule == OpeningRule::Soosyrv8)
      return better(worth_of_offers(position_, opening_.offers_wanted(), 1));
    return worth_of_offers(position_, Opening::kTaraguchiOffers, 1) > kWorthOfChoosing ? "offer"
                                                                                       : "white";
  }

  Words offers() {
    Opening made = opening_;
    for (const auto& [move, value] : scales_.best_for_black(position_, made.offers_wanted(), 1)) {
      if (made.step() == Step::Offer && made.points().contains(move)) made.take(to_string(move));
    }
    return {made.words().begin() + std::ssize(opening_.words()), made.words().end()};
  }

  const Opening& opening_;
  const Position& position_;
  Scales& scales_;
};

}  // namespace

std::vector<std::string> negotiate(const Opening& opening, Scales scales) {
  return Negotiator(opening, scales).choose();
}

std::vector<std::string> negotiate(const Opening& opening, Player& player, const Limits& limits,
                                   std::uint64_t seed, const std::stop_token& stop) {
  const Assessor assessor = [&](const Position& position, const Limits& part) {
    return player.decide(position, part, stop);
  };
  return negotiate(opening, Scales(assessor, limits, seed));
}

}  // namespace tengen
