#include "game/check.h"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "game/notation.h"
#include "game/symmetry.h"
#include "support/parallel.h"
#include "support/random.h"

namespace tengen {
namespace {

// The symmetries by number, under their names in the installed header.
constexpr std::array<std::string_view, 8> kSymmetryNames = {"",
                                                            "kLeftRightMirror",
                                                            "kTopBottomMirror",
                                                            "kHalfTurn",
                                                            "kRisingDiagonalMirror",
                                                            "kQuarterTurns",
                                                            "kQuarterTurns",
                                                            "kFallingDiagonalMirror"};
// To test for determinism, this many games are replayed, by this many threads at once.
constexpr std::size_t kReplayedGames = 200;
constexpr int kReplayThreads = 4;

// All that the rules say of a position.
struct Answer {
  explicit Answer(const Position& position)
      : state(describe_state(position)),
        legal(position.is_over() ? PointSet() : position.legal_moves()) {}

  std::string state;
  PointSet legal;
};

struct RandomGame {
  std::vector<Point> moves;
  // There is an answer before each move, and one after the last.
  std::vector<Answer> answers;
};

std::string after_text(std::span<const Point> moves) {
  return moves.empty() ? "On the empty board" : "After " + to_string(moves, " ");
}

// Finds where the game first differs under `symmetry`: the number of stones, and what differs.
std::optional<std::pair<int, std::string>> difference(const Rules& rules, const RandomGame& game,
                                                      const Symmetry& symmetry) {
  Position image(rules);
  const PointSet points = image.board().empty_points();
  for (int stones = 0;; image.play(symmetry(game.moves[stones++]))) {
    const Answer& first = game.answers[stones];
    const Answer second(image);
    const auto report = [&](std::string_view one, std::string_view other) {
      return std::pair(
          stones, fmt::format("{}: {} {}: {}", after_text(std::span(game.moves).first(stones)), one,
                              after_text(image.moves()), other));
    };
    // The description of a foul names its point, which the symmetry moves.
    const auto gist = [](const std::string& state) { return state.substr(0, state.find(':')); };
    if (gist(first.state) != gist(second.state)) return report(first.state, second.state);
    for (const Point point : points) {
      const bool is_legal = first.legal.contains(point);
      if (is_legal == second.legal.contains(symmetry(point))) continue;
      return report(fmt::format("{} is {}legal.", to_string(point), is_legal ? "" : "not "),
                    fmt::format("{} is{}.", to_string(symmetry(point)), is_legal ? " not" : ""));
    }
    if (stones == std::ssize(game.moves)) return std::nullopt;
  }
}

class Checker {
 public:
  explicit Checker(const Rules& rules) : rules_(rules) {
    // A corner and its neighbour tell the symmetries apart.
    const auto images = [](const Symmetry& symmetry) {
      return std::pair(symmetry(Point(0, 0)), symmetry(Point(1, 0)));
    };
    for (int number = 1; number < (rules.width == rules.height ? 8 : 4); ++number) {
      bool is_declared = false;
      for (int index = 0; index < Symmetry::count(rules); ++index)
        is_declared |= images(Symmetry(rules, index)) == images(Symmetry::numbered(rules, number));
      (is_declared ? declared_ : undeclared_).push_back(number);
    }
  }

  void play(Random random) {
    Position position(rules_);
    try {
      RandomGame game{{}, {Answer(position)}};
      while (!position.is_over()) {
        const PointSet& legal = game.answers.back().legal;
        if (legal.empty())
          return note_nondeterminism(
              position.move_count(),
              after_text(game.moves) + ", there was a legal move, and then none.");
        game.moves.push_back(legal.nth(random.below(legal.size())));
        position.play(game.moves.back());
        game.answers.emplace_back(position);
      }
      ++check_.results[static_cast<int>(position.result())];
      check_.stones += position.move_count();
      try_symmetries(game);
      if (kept_.size() < kReplayedGames) kept_.push_back(std::move(game));
    } catch (const std::exception& error) {
      note("The rules fail.", position.move_count(),
           fmt::format("{}: {}", after_text(position.moves()), error.what()));
    }
  }

  GameCheck finish() {
    // Anything that changes by itself would also look like a broken symmetry.
    if (replay_on_threads())
      std::erase_if(found_,
                    [](const auto& entry) { return entry.first.starts_with("The symmetry"); });
    for (const auto& [kind, example] : found_)
      check_.mistakes.push_back(kind + ' ' + example.second);
    if (!found_.empty()) return check_;
    for (const int number : undeclared_) {
      if (number == 6) continue;
      check_.notes.push_back(fmt::format(
          "{} held in every game. If it always does, add it to the symmetries to learn faster.",
          kSymmetryNames[number]));
    }
    for (const Color color : kColors) {
      if (check_.results[static_cast<int>(win_for(color))] == 0)
        check_.notes.push_back(fmt::format("{} never won.", to_string(color)));
    }
    return check_;
  }

 private:
  void note(const std::string& kind, int stones, const std::string& example) {
    auto& known = found_.try_emplace(kind, stones, example).first->second;
    if (stones < known.first) known = {stones, example};
  }

  void note_nondeterminism(int stones, const std::string& example) {
    note(
        "One position gets two answers: the functions must keep nothing between calls, share "
        "nothing between threads, and use no chance.",
        stones, example);
  }

  void try_symmetries(const RandomGame& game) {
    const auto under = [&](int number) {
      return difference(rules_, game, Symmetry::numbered(rules_, number));
    };
    for (const int number : declared_) {
      if (const auto found = under(number)) {
        note(fmt::format("The symmetry {} does not hold.", kSymmetryNames[number]), found->first,
             found->second);
      }
    }
    std::erase_if(undeclared_, [&](int number) { return under(number).has_value(); });
  }

  // Whether any answer has changed. The threads take the games in different orders.
  bool replay_on_threads() {
    std::array<std::optional<std::pair<int, std::string>>, kReplayThreads> changes;
    run_workers(kReplayThreads, {}, [&](int thread, const std::stop_token&) {
      for (std::size_t index = 0; index < kept_.size() && !changes[thread]; ++index) {
        const RandomGame& game =
            kept_[(index + thread * kept_.size() / kReplayThreads) % kept_.size()];
        changes[thread] = difference(rules_, game, Symmetry(rules_, 0));
      }
    });
    bool has_changed = false;
    for (const auto& change : changes) {
      if (change) note_nondeterminism(change->first, change->second);
      has_changed |= change.has_value();
    }
    return has_changed;
  }

  Rules rules_;
  // Both lists hold numbers of symmetries. The undeclared ones have held so far.
  std::vector<int> declared_;
  std::vector<int> undeclared_;
  std::vector<RandomGame> kept_;
  // For each kind of mistake, the example with the fewest stones.
  std::map<std::string, std::pair<int, std::string>> found_;
  GameCheck check_;
};

}  // namespace

GameCheck check_game(const Rules& rules, int games, std::uint64_t seed) {
  Checker checker(rules);
  for (int game = 0; game < games; ++game) checker.play(Random(derive_seed(seed, game)));
  return checker.finish();
}

}  // namespace tengen
