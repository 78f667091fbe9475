#include <iostream>

#include "cli/commands.h"
#include "cli/common.h"
#include "cli/record_input.h"
#include "game/notation.h"
#include "play/review.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr double kPositionMilliseconds = 1000;
constexpr double kReviewMilliseconds = 200;
constexpr std::size_t kCandidatesShown = 10;

void print_decision(const Position& position, const Decision& decision) {
  std::cout << draw_board(position) << describe_state(position) << '\n';
  if (position.is_over()) return;
  std::cout << "Best: " << to_string(decision.turn, " ");
  if (decision.value)
    std::cout << fmt::format(" ({}, {} nodes)", verdict(*decision.value, decision.proof),
                             decision.nodes);
  std::cout << '\n';
  if (decision.candidates.empty()) return;
  const bool exact = decision.candidates.front().random_chances.has_value();
  std::cout << fmt::format("move  {:>12}  {:>24}  line\n", exact ? "result" : "win chance",
                           exact ? "at random: win draw loss" : "visits   prior");
  for (const Candidate& candidate :
       std::span(decision.candidates)
           .first(exact ? decision.candidates.size()
                        : std::min(decision.candidates.size(), kCandidatesShown))) {
    const auto& chances = candidate.random_chances;
    std::cout << fmt::format(
        "{:4}  {:>12}  {:>24}  {}\n", to_string(candidate.move),
        verdict(candidate.value, candidate.proof),
        chances ? fmt::format("{:3.0f}% {:3.0f}% {:3.0f}%", 100 * (*chances)[0],
                              100 * (*chances)[1], 100 * (*chances)[2])
                : fmt::format("{}  {:5.1f}%", candidate.visits, 100 * candidate.prior),
        to_string(candidate.line, " "));
  }
}

void print_review(std::span<const ReviewedMove> moves) {
  std::cout << "     move        Black's win chance\n";
  for (const ReviewedMove& move : moves) {
    std::cout << fmt::format("{:3}. {} {:4}  {:3.0f}%", move.number, to_string(move.mover),
                             to_string(move.move), 100 * move.black_chance());
    if (move.is_mistake()) {
      std::cout << fmt::format("  mistake: it costs {:.0f} points; {} was best",
                               100 * (move.chance_before - move.chance_after),
                               to_string(move.best));
    }
    std::cout << '\n';
  }
}

}  // namespace

int run_analyze(const Options& options) {
  const PlayerSpec spec = parse_player(options.player.value_or("net"));
  refuse_clock(spec, "analyze");
  std::optional<Rules> rules;
  Limits limits;
  std::unique_ptr<Player> player;
  for_each_input(options, spec.game(), [&](const Record& record) {
    const Position& position = record.position;
    if (rules != position.rules()) {
      rules = position.rules();
      const Entrant entrant = make_entrant(
          spec, position.rules(),
          sole_equipment(options, options.review ? kReviewMilliseconds : kPositionMilliseconds));
      limits = entrant.limits;
      player = entrant.make();
    }
    player->new_game(options.seed.value_or(1));
    const Proof end = Proof::of_result(position);
    const Decision decision =
        position.is_over() ? Decision{{}, end.value(), end} : player->decide(position, limits, {});
    const std::vector<ReviewedMove> review =
        options.review ? review_game(position, *player, limits) : std::vector<ReviewedMove>();
    if (options.json) {
      Json json = decision_json(decision);
      if (options.review) json["review"] = Json::array();
      for (const ReviewedMove& move : review) json["review"].push_back(review_json(move));
      print_json(json);
    } else {
      if (options.review) print_review(review);
      print_decision(position, decision);
    }
    std::cout << std::flush;
  });
  return 0;
}

}  // namespace tengen
