#include <iostream>

#include "cli/commands.h"
#include "cli/common.h"
#include "cli/record_input.h"
#include "cli/test_score.h"
#include "game/notation.h"
#include "game/records/record_writer.h"
#include "play/analysis.h"
#include "play/annotation.h"
#include "play/focus.h"
#include "play/review.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kCandidatesShown = 10;

void print_decision(const Position& position, const Decision& decision, std::size_t lines) {
  std::cout << draw_board(position) << describe_state(position) << '\n';
  if (position.is_over()) return;
  std::cout << "Best: " << to_string(decision.turn, " ");
  if (decision.value)
    std::cout << fmt::format(" ({}, {} nodes)", verdict(*decision.value, decision.proof),
                             decision.nodes);
  std::cout << '\n';
  if (decision.candidates.empty()) return;
  const bool exact = decision.candidates.front().random_chances.has_value();
  std::cout << fmt::format("{}move  {:>12}  {:>24}  line\n", lines > 1 ? "    " : "",
                           exact ? "result" : "win chance",
                           exact ? "at random: win draw loss" : "visits   prior");
  for (const Candidate& candidate :
       std::span(decision.candidates)
           .first(exact
                      ? decision.candidates.size()
                      : std::min(decision.candidates.size(), std::max(kCandidatesShown, lines)))) {
    if (lines > 1)
      std::cout << (candidate.multipv > 0 ? fmt::format("{:2}. ", candidate.multipv) : "    ");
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
    if (move.is_mistake()) std::cout << "  mistake: " << blame(move);
    if (move.was_lost) std::cout << "  already lost";
    std::cout << (move.is_opening ? "  opening\n" : "\n");
  }
}

// The game as it stood when so many moves were made, with the set-up that comes before the next.
Record game_at(const Record& game, int moves) {
  if (moves > game.move_count)
    throw InputError("--at {}: the game has only {} moves", moves, game.move_count);
  if (moves == game.move_count) return game;
  return game.line_to(game.tree.parent(node_of_move(game, moves + 1)));
}

}  // namespace

int run_analyze(const Options& options) {
  const PlayerSpec spec = parse_player(options.player.value_or("net"));
  refuse_clock(spec, "analyze");
  std::optional<Rules> rules;
  Limits limits;
  std::unique_ptr<Player> player;
  TestScore score(options.threads);
  if (options.save && !options.review) throw InputError("--save writes a review; add --review");
  std::optional<RecordWriter> writer;
  if (options.save) writer.emplace(*options.save);
  for_each_input(options, spec.game(), [&](const Record& whole) {
    if (writer) writer->check(whole.rules());
    const Record record = options.at ? game_at(whole, *options.at) : whole;
    const Position position = record.last_position();
    if (rules != position.rules()) {
      rules = position.rules();
      Equipment tools =
          sole_equipment(options, options.review ? kReviewMilliseconds : kAnalysisMilliseconds);
      tools.analyses = true;
      const Entrant entrant = make_entrant(spec, position.rules(), tools);
      limits = entrant.limits;
      player = entrant.make();
    }
    player->new_game(options.seed.value_or(1));
    Limits focused = limits;
    focused.focus = parse_focus(options.exclude, options.only, options.lines, position);
    const Decision decision = analyze(*player, position, focused);
    const std::vector<ReviewedMove> review =
        options.review ? review_game(record, {*player, limits, options.threads})
                       : std::vector<ReviewedMove>();
    if (writer) writer->add(annotated(whole, review));
    const std::optional<bool> is_right = score.add(record, decision);
    if (options.json) {
      Json json = decision_json(decision);
      if (is_right) json["right"] = *is_right;
      if (options.review) json["review"] = Json::array();
      for (const ReviewedMove& move : review) json["review"].push_back(review_json(move));
      print_json(json);
    } else if (is_right && !options.review) {
      if (!*is_right) score.print_miss(record, decision);
    } else {
      if (options.review) print_review(review);
      print_decision(position, decision, options.lines);
    }
    std::cout << std::flush;
  });
  if (writer) writer->write(notify);
  score.print(options.json);
  return 0;
}

}  // namespace tengen
