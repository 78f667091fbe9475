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

// The numbers of candidates that are searched.
constexpr int kSwap2Openings = 64;
constexpr int kRifOpenings = 16;
constexpr int kRifFourthStones = 6;
// The first applies where the strongest move is wanted. The second applies where the number of
// offers will balance whatever advantage is left.
constexpr int kStrongMoves = 16;
constexpr int kFourthStones = 9;
// The share of the budget that is spent on finding the likely moves.
constexpr double kPolicyShare = 0.02;
// A short search of each opening misses White's best defences, and overrates Black by about this.
constexpr float kBlackBias = 0.1F;
// Having the last choice of colour is worth about this value.
constexpr float kValueOfChoosing = 0.1F;

class Negotiator {
 public:
  Negotiator(const Opening& opening, BudgetedSearch& search)
      : opening_(opening), position_(opening.position()), search_(search) {}

  Words choose() {
    switch (opening_.step()) {
      case Step::Stone:
        return stones();
      case Step::Colour:
        return {colour()};
      case Step::Count:
        return {std::to_string(most_even_count(position_, 1).first)};
      case Step::Offer:
        return offers();
      default:
        return {to_string(search_.best_of(position_, opening_.offers(), Color::White, 1))};
    }
  }

 private:
  // RIF and Pro leave few good choices, and a match of only the very best would repeat a few games.
  float noise() const {
    if (opening_.rule() == OpeningRule::Pro) return 8 * BudgetedSearch::kValueNoise;
    return (opening_.rule() == OpeningRule::Rif ? 3 : 2) * BudgetedSearch::kValueNoise;
  }

  // Black's value if White may pick among its best `offers` fifth stones.
  float value_of_offers(const Position& four, int offers, double share) {
    return search_.best_for_black(four, offers, share).back().value;
  }

  float value_under_rif(const Position& three, double share) {
    const double each = share / (kRifFourthStones + 0.25);
    float least = 1;
    for (const Point fourth :
         search_.likely_moves(three, three.legal_moves(), kRifFourthStones, each / 4)) {
      Position four = three;
      four.play(fourth);
      least = std::min(least, search_.second_best(four, each));
    }
    return least;
  }

  // The number of offers that leaves the game most even, and how uneven that is.
  std::pair<int, float> most_even_count(const Position& four, double share) {
    const std::vector<ValuedMove> fifths =
        search_.best_for_black(four, Opening::kMostDeclared, share);
    const auto best = std::ranges::min_element(
        fifths, {}, [](const ValuedMove& fifth) { return std::abs(fifth.value); });
    return {static_cast<int>(best - fifths.begin()) + 1, std::abs(best->value)};
  }

  Point any_of(const PointSet& points) { return points.nth(search_.random().below(points.size())); }

  // Places random stones, up to the choice of colour that follows them.
  Opening with_random_stones() {
    Opening made = opening_;
    if (made.rule() == OpeningRule::Swap2 && position_.move_count() == 0) {
      const Position cluster = random_opening(position_.rules(), 3, search_.random());
      for (const Point stone : cluster.moves()) made.take(to_string(stone));
    }
    while (made.step() == Step::Stone) {
      const PointSet near = made.points() & made.position().board().occupied().grown(3);
      made.take(to_string(any_of(near.empty() ? made.points() : near)));
    }
    return made;
  }

  Words most_even_stones(int count, const std::function<float(const Position&, double)>& worth) {
    std::vector<Opening> candidates;
    std::set<std::uint64_t> seen;
    for (int draw = 0; draw < 4 * count && std::ssize(candidates) < count; ++draw) {
      Opening made = with_random_stones();
      if (seen.insert(symmetric_hash(made.position())).second)
        candidates.push_back(std::move(made));
    }
    const Words& words =
        candidates[search_.least_cost_index(static_cast<int>(candidates.size()), 1, noise(),
                                            [&](int index, double share) {
                                              return std::abs(
                                                  worth(candidates[index].position(), share));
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
          return search_.value(made, share);
        });
      case OpeningRule::Pro:
        if (placed == 0) return {to_string(allowed.first())};
        return {to_string(search_.best_of(
            position_, search_.likely_moves(position_, allowed, kStrongMoves, kPolicyShare),
            position_.to_move(), 1 - kPolicyShare, noise()))};
      case OpeningRule::Taraguchi10:
        // The fourth and fifth stones can even out any first three.
        if (placed < 3) return {to_string(any_of(allowed))};
        if (placed == 4) return {to_string(search_.most_even(position_, allowed, 0, 1))};
        break;
      default:
        // So can Soosyrv's eight offers, so under that rule one random opening is enough.
        if (placed < 3) {
          return most_even_stones(opening_.rule() == OpeningRule::Rif ? kRifOpenings : 1,
                                  [&](const Position& made, double share) {
                                    return value_under_rif(made, share) - kBlackBias;
                                  });
        }
    }
    return {to_string(search_.least_cost_move(
        search_.likely_moves(position_, allowed,
                             opening_.rule() == OpeningRule::Rif ? kStrongMoves : kFourthStones,
                             kPolicyShare),
        1 - kPolicyShare, noise(),
        [&](Point move, double share) { return cost_of_fourth(move, share); }))};
  }

  // What White stands to lose by this fourth stone.
  float cost_of_fourth(Point move, double share) {
    Position four = position_;
    four.play(move);
    if (opening_.rule() == OpeningRule::Rif) return search_.second_best(four, share);
    if (opening_.rule() == OpeningRule::Soosyrv8) return most_even_count(four, share).second;
    // Under Taraguchi-10 it is enough that Black gains nothing by making ten offers.
    return std::max(value_of_offers(four, Opening::kTaraguchiOffers, share), 0.0F);
  }

  std::string colour() {
    const int placed = position_.move_count();
    const OpeningRule rule = opening_.rule();
    const auto better = [](float worth) { return worth > 0 ? "black" : "white"; };
    if (rule == OpeningRule::Swap2 || placed == 5) return better(search_.value(position_, 1));
    if (rule == OpeningRule::Rif) return better(value_under_rif(position_, 1));
    if (placed < 3) return search_.random().chance(0.5) ? "black" : "white";
    // White must place the fourth stone, and Black then has the choice.
    if (placed == 3) return "black";
    if (rule == OpeningRule::Soosyrv8)
      return better(value_of_offers(position_, opening_.offers_wanted(), 1));
    return value_of_offers(position_, Opening::kTaraguchiOffers, 1) > kValueOfChoosing ? "offer"
                                                                                       : "white";
  }

  Words offers() {
    Opening made = opening_;
    for (const auto& [move, value] : search_.best_for_black(position_, made.offers_wanted(), 1)) {
      if (made.step() == Step::Offer && made.points().contains(move)) made.take(to_string(move));
    }
    return {made.words().begin() + std::ssize(opening_.words()), made.words().end()};
  }

  const Opening& opening_;
  const Position& position_;
  BudgetedSearch& search_;
};

}  // namespace

std::vector<std::string> negotiate(const Opening& opening, BudgetedSearch search) {
  return Negotiator(opening, search).choose();
}

std::vector<std::string> negotiate(const Opening& opening, Player& player, const Limits& limits,
                                   std::uint64_t seed, const std::stop_token& stop) {
  const SearchFunction decide = [&](const Position& position, const Limits& part) {
    return player.decide(position, part, stop);
  };
  return negotiate(opening, BudgetedSearch(decide, limits, seed));
}

}  // namespace tengen
