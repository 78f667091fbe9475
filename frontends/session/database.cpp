#include "frontends/session/database.h"

#include <algorithm>
#include <map>

#include "game/records/sgf.h"
#include "game/symmetry.h"
#include "support/checksum.h"
#include "support/error.h"

namespace tengen {
namespace {

constexpr std::size_t kMostAssumptions = 5;

// The position's hash under one symmetry, and the inverse mapping for a game's moves.
struct Image {
  std::uint64_t stones = 0;
  std::array<Point, Point::kSlots> back{};
};

std::vector<Image> images_of(const Position& position) {
  const Rules& rules = position.rules();
  std::vector<Image> images(Symmetry::count(rules));
  for (int number = 0; Image& image : images) {
    const Symmetry symmetry(rules, number++);
    for (int slot = 0; slot < Point::kSlots; ++slot) {
      const Point move = Point::from_slot(slot);
      if (is_move_of(move, rules)) image.back[symmetry.of_move(move).slot()] = move;
    }
    for (const Color color : kColors) {
      for (const Point point : position.board().stones(color))
        image.stones ^= Board::stone_key(symmetry(point), color);
    }
  }
  return images;
}

// The number of moves after which the game first has one of the images, and that image's hash.
std::optional<std::pair<std::size_t, std::uint64_t>> find_board(const Database::Game& game,
                                                                const Position& position,
                                                                std::span<const Image> images) {
  const auto matches = [&](std::size_t moves, std::uint64_t stones) {
    return (moves == game.stones.size() || game.stones[moves].second == position.to_move()) &&
           std::ranges::count(images, stones, &Image::stones) > 0;
  };
  for (std::size_t moves = 0; moves < game.boards.size(); ++moves) {
    if (matches(moves, game.boards[moves])) return {{moves, game.boards[moves]}};
  }
  const std::size_t placed = position.stone_count();
  if (game.rules.has_mechanics() || game.stones.size() < placed) return std::nullopt;
  std::uint64_t stones = 0;
  for (const auto& [point, color] : std::span(game.stones).first(placed))
    stones ^= Board::stone_key(point, color);
  return matches(placed, stones) ? std::optional(std::pair(placed, stones)) : std::nullopt;
}

std::string checksum_of(const Record& record) {
  const Tree& tree = record.tree;
  Checksum sum;
  sum.add(fmt::format("{}x{}", record.rules().width, record.rules().height));
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.after(node)) {
    const RecordNode& step = tree[node];
    sum.add(tree.next_sibling(node) == kNowhere ? ";" : "(");
    if (step.mover) sum.add(color_letter(*step.mover));
    if (step.stone) sum.add(sgf_move(step.stone, record.rules()));
    for (const auto& [name, value] : step.properties) {
      if (name != "RU") sum.add(name).add("[").add(value).add("]");
    }
    if (tree.first_child(node) == kNowhere) sum.add(")");
  }
  return sum.hex();
}

}  // namespace

void Database::add(const Record& record) {
  if (std::ssize(games_) == kMostGames)
    throw InputError("it has more than the limit of {} games", kMostGames);
  Game& game = games_.emplace_back(
      Game{record.rules(), record.fact("PB"), record.fact("PW"), record.fact("EV"), record.result(),
           record.move_count, record.rules_assumed, write_sgf(record), checksum_of(record)});
  game.sgf.shrink_to_fit();
  game.stones.reserve(record.move_count);
  for (const NodeNumber node : record.main_line()) {
    const RecordNode& step = record.tree[node];
    if (step.is_pass() || sets_up(step)) break;
    if (step.mover) game.stones.emplace_back(step.stone, *step.mover);
  }
  if (record.rules().has_mechanics()) {
    Position position(record.rules());
    game.boards = {position.board().hash()};
    for (const auto& [move, color] : game.stones) {
      enter(position, {color, move});
      game.boards.push_back(position.board().hash());
    }
  }
  for (const std::string& assumption : record.assumptions) {
    if (assumptions_.size() < kMostAssumptions && std::ranges::count(assumptions_, assumption) == 0)
      assumptions_.push_back(assumption);
  }
}

const Database::Game& Database::checked(int game) const {
  if (game < 0 || game >= std::ssize(games_)) throw InputError("there is no game {}", game + 1);
  return games_[game];
}

Record Database::record(int game) const {
  const Game& kept = checked(game);
  Record read(kept.rules);
  read_sgf(kept.sgf, {read.rules(), true, true}, [&](const Record& only) { read = only; });
  read.rules_assumed = kept.rules_assumed;
  return read;
}

std::string Database::fingerprint(int game) const {
  const std::string& sum = checked(game).checksum;
  return fmt::format("{}-{}", sum,
                     std::ranges::count(std::span(games_).first(game), sum, &Game::checksum));
}

Database Database::assuming(const Rules& rules) const {
  Database changed;
  for (int game = 0; game < std::ssize(games_); ++game) {
    try {
      if (games_[game].rules_assumed) {
        changed.add(record(game).under_rules(rules));
      } else {
        changed.games_.push_back(games_[game]);
      }
    } catch (const InputError&) {
      changed.games_.push_back(games_[game]);
    }
  }
  return changed;
}

Database::Findings Database::explore(const Position& position) const {
  const std::vector<Image> images = images_of(position);
  Findings findings;
  std::map<Point, Continuation> moves;
  for (int number = 0; number < std::ssize(games_); ++number) {
    const Game& game = games_[number];
    if (game.rules != position.rules()) continue;
    const auto reached = find_board(game, position, images);
    if (!reached) continue;
    findings.games.push_back(number);
    const auto [placed, stones] = *reached;
    if (placed == game.stones.size()) continue;
    // Among symmetric moves, the one that is highest and furthest right represents them all.
    Point move(0, 0);
    for (const Image& image : images) {
      if (image.stones == stones)
        move = std::max(move, image.back[game.stones[placed].first.slot()]);
    }
    ++moves.try_emplace(move, Continuation{move})
          .first->second.results[static_cast<int>(game.result)];
  }
  for (const auto& entry : moves) findings.moves.push_back(entry.second);
  std::ranges::stable_sort(findings.moves, std::greater(), &Continuation::games);
  return findings;
}

}  // namespace tengen
