#include "game/check.h"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <unordered_set>

#include "game/mechanics.h"
#include "game/notation.h"
#include "game/symmetry.h"
#include "support/parallel.h"
#include "support/random.h"

namespace tengen {
namespace {

// A symmetry's name in the installed header, or in Python.
std::string_view symmetry_name(int number, const Rules& rules) {
  constexpr auto kNames = std::to_array<std::array<std::string_view, 2>>({
      {"", ""},
      {"kLeftRightMirror", "left_right_mirror"},
      {"kTopBottomMirror", "top_bottom_mirror"},
      {"kHalfTurn", "half_turn"},
      {"kRisingDiagonalMirror", "rising_diagonal_mirror"},
      {"kQuarterTurns", "quarter_turns"},
      {"kQuarterTurns", "quarter_turns"},
      {"kFallingDiagonalMirror", "falling_diagonal_mirror"},
  });
  return kNames[number][is_in_python(rules) ? 1 : 0];
}

// To test for determinism, this many games are replayed, by this many threads at once.
constexpr std::size_t kReplayedGames = 200;
constexpr int kReplayThreads = 4;

// All that the rules say of a position.
struct Answer {
  explicit Answer(const Position& position)
      : state(describe_state(position)),
        legal(position.is_over() ? PointSet() : position.legal_moves()),
        layers{position.board().stones(Color::Black), position.board().stones(Color::White)} {
    const Rules& rules = position.rules();
    if (!rules.has_mechanics()) return;
    if (const std::string tally = tally_of(position); !tally.empty()) state += ' ' + tally;
    key = position.state().key;
    layers.resize(kColors.size() + rules.extra_planes);
    rules.mechanics->fill_planes(position, std::span(layers).subspan(kColors.size()));
    for (const Point stone : position.board().occupied()) {
      if (const char label = rules.mechanics->label(position, stone)) labels[stone] = label;
    }
  }

  std::string state;
  PointSet legal;
  // Each colour's stones, and then the extra planes.
  std::vector<PointSet> layers;
  std::map<Point, char> labels;
  std::uint64_t key = 0;
};

struct RandomGame {
  std::vector<Point> moves;
  // There is an answer before each move, and one after the last.
  std::vector<Answer> answers;
};

std::string after_text(std::span<const Point> moves, const Rules& rules) {
  if (!moves.empty()) return "After " + move_names(moves, rules);
  return Position(rules).board().occupied().empty() ? "On the empty board" : "At the start";
}

// A statement about each of two positions.
using Contrast = std::optional<std::pair<std::string, std::string>>;

Contrast contrast_of_moves(const Rules& rules, const Answer& first, const Answer& second,
                           const Symmetry& symmetry) {
  const auto name = [&](Point move) { return move_name(move, rules); };
  PointSet images;
  for (const Point move : first.legal) {
    const Point image = symmetry.of_move(move);
    if (!image) return {{name(move) + " is legal.", "Its image is no move."}};
    if (!second.legal.contains(image))
      return {{name(move) + " is legal.", name(image) + " is not."}};
    images.insert(image);
  }
  if (images == second.legal) return std::nullopt;
  const Point extra = (second.legal - images).first();
  // Doing any symmetry three times more undoes it.
  Point source = extra;
  for (int turn = 0; turn < 3 && source; ++turn) source = symmetry.of_move(source);
  return {{(source ? name(source) : "Its image") + " is not legal.", name(extra) + " is."}};
}

Contrast contrast_of_boards(const Rules& rules, const Answer& first, const Answer& second,
                            const Symmetry& symmetry) {
  const auto label = [](const Answer& answer, Point point) {
    return answer.labels.contains(point) ? answer.labels.at(point) : '\0';
  };
  for (int cell = 0; cell < rules.area(); ++cell) {
    const Point point(cell % rules.width, cell / rules.width);
    const Point image = symmetry(point);
    for (int layer = 0; layer < std::ssize(first.layers); ++layer) {
      const bool holds = first.layers[layer].contains(point);
      if (holds == second.layers[layer].contains(image)) continue;
      const std::string what = layer < 2 ? std::string(to_string(kColors[layer])) + "'s"
                                         : fmt::format("set in plane {}", layer - 2);
      return {{fmt::format("{} is {}{}.", to_string(point), holds ? "" : "not ", what),
               fmt::format("{} is{}.", to_string(image), holds ? " not" : "")}};
    }
    if (label(first, point) != label(second, image))
      return {{to_string(point) + " has one label.", to_string(image) + " has another."}};
  }
  return std::nullopt;
}

Contrast contrast(const Rules& rules, const Answer& first, const Answer& second,
                  const Symmetry& symmetry) {
  // The description of a foul names its point, which the symmetry moves.
  const auto gist = [&](const std::string& state) {
    return rules.fouls != nullptr ? state.substr(0, state.find(':')) : state;
  };
  if (gist(first.state) != gist(second.state)) return {{first.state, second.state}};
  const Contrast found = contrast_of_boards(rules, first, second, symmetry);
  return found ? found : contrast_of_moves(rules, first, second, symmetry);
}

// Finds where the game first differs under the symmetry with this number: the number of moves, and
// what differs.
std::optional<std::pair<int, std::string>> difference(const Rules& rules, const RandomGame& game,
                                                      int number) {
  const Symmetry symmetry = Symmetry::numbered(rules, number);
  Position image(rules);
  for (int moves = 0;; image.play(symmetry.of_move(game.moves[moves++]))) {
    const Answer second(image);
    Contrast found = contrast(rules, game.answers[moves], second, symmetry);
    if (!found && number == 0 && game.answers[moves].key != second.key)
      found = {"The memory has one value.", "It has another."};
    if (found) {
      return std::pair(
          moves, fmt::format("{}: {} {}: {}", after_text(std::span(game.moves).first(moves), rules),
                             found->first, after_text(image.moves(), rules), found->second));
    }
    if (moves == std::ssize(game.moves)) return std::nullopt;
  }
}

class Checker {
 public:
  Checker(const Rules& rules, std::stop_token stop) : rules_(rules), stop_(std::move(stop)) {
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
    RandomGame game;
    try {
      Position position(rules_);
      game.answers.emplace_back(position);
      std::unordered_set<std::uint64_t> seen = {position.hash_without_history()};
      while (!position.is_over()) {
        const PointSet& legal = game.answers.back().legal;
        game.moves.push_back(legal.nth(random.below(legal.size())));
        has_white_moved_ |= position.to_move() == Color::White;
        position.play(game.moves.back());
        game.answers.emplace_back(position);
        has_repeated_ |= !seen.insert(position.hash_without_history()).second;
      }
      ++check_.results[static_cast<int>(position.result())];
      check_.stones += position.move_count();
      endless_games_ += position.move_count() == kMostMoves ? 1 : 0;
      try_symmetries(game);
      if (kept_.size() < kReplayedGames) kept_.push_back(std::move(game));
    } catch (const std::exception& error) {
      note("The rules fail.", static_cast<int>(game.moves.size()),
           fmt::format("{}: {}", after_text(game.moves, rules_), error.what()));
    }
  }

  GameCheck finish() {
    // Anything that changes by itself would also look like a broken symmetry.
    if (replay_on_threads())
      std::erase_if(found_,
                    [](const auto& entry) { return entry.first.starts_with("The symmetry"); });
    if (found_.empty() && !has_white_moved_)
      check_.mistakes.emplace_back("White never moves: a move must set to_move to the next side.");
    for (const auto& [kind, example] : found_)
      check_.mistakes.push_back(kind + ' ' + example.second);
    if (!check_.mistakes.empty()) return check_;
    for (const int number : undeclared_) {
      if (number == 6) continue;
      check_.notes.push_back(fmt::format(
          "{} held in every game. If it always does, add it to the symmetries to learn faster.",
          symmetry_name(number, rules_)));
    }
    for (const Color color : kColors) {
      if (check_.results[static_cast<int>(win_for(color))] == 0)
        check_.notes.push_back(fmt::format("{} never won.", to_string(color)));
    }
    if (endless_games_ > 0) {
      check_.notes.push_back(fmt::format("{} of the games ended at the limit of {} moves.",
                                         endless_games_, kMostMoves));
    }
    if (has_repeated_ && rules_.mechanics->traits.repetition == Repetition::Allowed) {
      check_.notes.emplace_back(
          "Positions repeat, and no rule of repetition ends or forbids that.");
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
    const auto under = [&](int number) { return difference(rules_, game, number); };
    for (const int number : declared_) {
      if (const auto found = under(number)) {
        note(fmt::format("The symmetry {} does not hold.", symmetry_name(number, rules_)),
             found->first, found->second);
      }
    }
    std::erase_if(undeclared_, [&](int number) { return under(number).has_value(); });
  }

  // Whether any answer has changed. The threads take the games in different orders.
  bool replay_on_threads() {
    std::array<std::optional<std::pair<int, std::string>>, kReplayThreads> changes;
    run_workers(kReplayThreads, stop_, [&](int thread, const std::stop_token& stop) {
      for (std::size_t index = 0; index < kept_.size() && !changes[thread]; ++index) {
        if (stop.stop_requested()) return;
        const RandomGame& game =
            kept_[(index + thread * kept_.size() / kReplayThreads) % kept_.size()];
        changes[thread] = difference(rules_, game, 0);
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
  std::stop_token stop_;
  // Both lists hold numbers of symmetries. The undeclared ones have held so far.
  std::vector<int> declared_;
  std::vector<int> undeclared_;
  std::vector<RandomGame> kept_;
  // For each kind of mistake, the example with the fewest stones.
  std::map<std::string, std::pair<int, std::string>> found_;
  bool has_white_moved_ = false;
  bool has_repeated_ = false;
  int endless_games_ = 0;
  GameCheck check_;
};

}  // namespace

GameCheck check_game(const Rules& rules, int games, std::uint64_t seed,
                     const std::stop_token& stop) {
  Checker checker(rules, stop);
  for (int game = 0; game < games && !stop.stop_requested(); ++game)
    checker.play(Random(derive_seed(seed, game)));
  return checker.finish();
}

}  // namespace tengen
