#include <iostream>

#include "frontends/analysis/analysis.h"
#include "frontends/analysis/annotation.h"
#include "frontends/analysis/focus.h"
#include "frontends/analysis/review.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/record_input.h"
#include "frontends/cli/test_score.h"
#include "game/notation.h"
#include "game/records/record_writer.h"
#include "support/platform/signals.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kCandidatesShown = 10;

struct AnalyzeOptions : RecordOptions {
  std::string player = "net";
  std::string exclude;
  std::string only;
  int lines = 1;
  std::optional<int> at;
  bool review = false;
  std::optional<std::string> save;

  explicit AnalyzeOptions(CommandLine& line) {
    Flags(line, *this)
        .position(*this,
                  "A record file, or a test suite whose lines end in a result and the right moves")
        .text("--player", player, "PLAYER", "Analyse with this player (default: net)")
        .text("--exclude", exclude, "LIST", "Exclude these points from the turn")
        .text("--only", only, "LIST", "Search only these points for the turn's first stone")
        .number("--lines", lines, 1, kMostLines,
                "Search this many of the best moves equally (MultiPV)")
        .number("--at", at, 0, Tree::kMostParts, "Analyse the position after this many moves")
        .flag("--review", review, "Give the win chance after every move, and mark the mistakes")
        .text("--save", save, "FILE",
              "Write the games that --review annotates to a .sgf or .lib file")
        .time_limit("Set the time per position (default: 1000, or 200 in a review)")
        .shared({Shared::Seed, Shared::Game, Shared::Threads, Shared::Json, Shared::Device,
                 Shared::Model})
        .parse({"--moves h8i9j10", "--moves h8i9 --lines 3 --exclude i8", "game.sgf --at 12",
                "game.sgf --review --save reviewed.sgf",
                "--game tictactoe --moves b2 --player perfect",
                "test.tsv --game connect4 --player net,nodes=600"},
               players_help());
  }
};

void print_decision(const Position& position, const Decision& decision, std::size_t lines) {
  std::cout << draw_board(position) << describe_state(position) << '\n';
  if (position.is_over()) return;
  std::cout << "Best: " << move_names(decision.turn, position.rules());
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
        "{:4}  {:>12}  {:>24}  {}\n", move_name(candidate.move, position.rules()),
        verdict(candidate.value, candidate.proof),
        chances ? fmt::format("{:3.0f}% {:3.0f}% {:3.0f}%", 100 * (*chances)[0],
                              100 * (*chances)[1], 100 * (*chances)[2])
                : fmt::format("{}  {:5.1f}%", candidate.visits, 100 * candidate.prior),
        move_names(candidate.line, position.rules()));
  }
}

void print_review(std::span<const ReviewedMove> moves, const Rules& rules) {
  std::cout << "     move        Black's win chance\n";
  for (const ReviewedMove& move : moves) {
    std::cout << fmt::format("{:3}. {} {:4}  {:3.0f}%", move.number, to_string(move.mover),
                             move_name(move.move, rules), 100 * move.black_chance());
    if (move.is_mistake()) std::cout << "  mistake: " << explain_mistake(move, rules);
    if (move.was_lost) std::cout << "  already lost";
    std::cout << (move.is_opening ? "  opening\n" : "\n");
  }
}

// The game after its first `moves` moves, with any set-up stones that precede the next move.
Record game_at(const Record& game, int moves) {
  if (moves == game.move_count) return game;
  return game.line_to(game.tree.parent(node_of_move(game, moves + 1)));
}

// Analyses one game after another, and keeps the player while the rules stay the same.
class Analyses {
 public:
  Analyses(const AnalyzeOptions& options, const PlayerSpec& spec, std::stop_token stop)
      : options_(options), spec_(spec), stop_(std::move(stop)), score_(options.threads) {}

  // Prints the game's analysis, and returns its review. After a stop request it does neither.
  std::vector<ReviewedMove> add(const Record& record) {
    const Position position = record.last_position();
    prepare(position.rules());
    Limits focused = limits_;
    focused.focus = parse_focus(options_.exclude, options_.only, options_.lines, position);
    const Decision decision = analyze(*player_, position, focused, stop_);
    std::vector<ReviewedMove> review;
    if (options_.review) review = review_game(record, {*player_, limits_, options_.threads}, stop_);
    if (stop_.stop_requested()) return {};
    print(record, decision, review);
    return review;
  }

  void finish() const { score_.print(options_.json); }

 private:
  void prepare(const Rules& rules) {
    if (rules_ != rules) {
      rules_ = rules;
      PlayerContext context = sole_player_context(
          options_, options_.review ? kReviewMilliseconds : kAnalysisMilliseconds);
      context.analyses = true;
      const Entrant entrant = make_entrant(spec_, rules, context);
      limits_ = entrant.limits;
      player_ = entrant.make();
    }
    player_->new_game(options_.seed.value_or(1));
  }

  void print(const Record& record, const Decision& decision, std::span<const ReviewedMove> review) {
    const std::optional<bool> is_right = score_.add(record, decision);
    if (options_.json) {
      Json json = decision_json(decision, record.rules());
      if (is_right) json["right"] = *is_right;
      if (options_.review) json["review"] = Json::array();
      for (const ReviewedMove& move : review)
        json["review"].push_back(review_json(move, record.rules()));
      print_json(json);
    } else if (is_right && !options_.review) {
      if (!*is_right) score_.print_miss(record, decision);
    } else {
      if (options_.review) print_review(review, record.rules());
      print_decision(record.last_position(), decision, options_.lines);
    }
    std::cout << std::flush;
  }

  const AnalyzeOptions& options_;
  const PlayerSpec& spec_;
  std::stop_token stop_;
  TestScore score_;
  std::optional<Rules> rules_;
  Limits limits_;
  std::unique_ptr<Player> player_;
};

}  // namespace

int run_analyze(CommandLine& line) {
  const AnalyzeOptions options(line);
  // With a file to write, Ctrl-C only leaves the remaining games without a review.
  const std::stop_token stop = options.save ? stop_on_interrupt() : std::stop_token();
  const PlayerSpec spec = parse_player(options.player);
  refuse_clock(spec, "analyze");
  if (options.save && !options.review) throw InputError("--save writes a review; add --review");
  std::optional<RecordWriter> writer;
  if (options.save) writer.emplace(*options.save);
  Analyses analyses(options, spec, stop);
  const int at = options.at.value_or(0);
  int games = 0;
  int longest = 0;
  std::vector<int> too_short;
  const auto take = [&](const Record& game) {
    ++games;
    longest = std::max(longest, game.move_count);
    if (writer) writer->check(game.rules());
    std::vector<ReviewedMove> review;
    if (game.move_count < at) {
      too_short.push_back(games);
    } else if (!stop.stop_requested()) {
      review = analyses.add(options.at ? game_at(game, at) : game);
    }
    if (writer) writer->add(annotated(game, review));
  };
  try {
    for_each_input(options, spec.game(), take);
  } catch (const InputError&) {
    if (writer && writer->size() > 0) writer->write(notify);
    throw;
  }
  if (longest < at) {
    throw InputError("--at {}: the {}game has only {} moves", at, games > 1 ? "longest " : "",
                     longest);
  }
  for (const int game : too_short)
    notify(fmt::format("game {} has fewer than {} moves, and was left out", game, at));
  if (writer) writer->write(notify);
  analyses.finish();
  return stop.stop_requested() ? kInterruptedStatus : 0;
}

}  // namespace tengen
