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
  const PointSet points = position.board().empty_points() | position.board().occupied();
  std::vector<Image> images(Symmetry::count(rules));
  for (int number = 0; Image& image : images) {
    const Symmetry symmetry(rules, number++);
    for (const Point point : points) {
      image.back[symmetry(point).slot()] = point;
      if (const std::optional<Color> color = position.board().stone_at(point))
        image.stones ^= Board::stone_key(symmetry(point), *color);
    }
  }
  return images;
}

std::string checksum_of(const Record& record) {
  const Tree& tree = record.tree;
  Checksum sum;
  sum.add(fmt::format("{}x{}", record.rules().width, record.rules().height));
  for (NodeNumber node = kRoot; node != kNowhere; node = tree.after(node)) {
    const RecordNode& step = tree[node];
    sum.add(tree.next_sibling(node) == kNowhere ? ";" : "(");
    if (step.mover) sum.add(color_letter(*step.mover));
    if (step.stone) sum.add(sgf_point(step.stone, record.rules()));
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
  const std::size_t placed = position.stone_count();
  Findings findings;
  std::map<Point, Continuation> moves;
  for (int number = 0; number < std::ssize(games_); ++number) {
    const Game& game = games_[number];
    if (game.stones.size() < placed || game.rules != position.rules()) continue;
    const bool continues = game.stones.size() > placed;
    if (continues && game.stones[placed].second != position.to_move()) continue;
    std::uint64_t stones = 0;
    for (std::size_t index = 0; index < placed; ++index)
      stones ^= Board::stone_key(game.stones[index].first, game.stones[index].second);
    bool reaches = false;
    // Among symmetric moves, the one that is highest and furthest right represents them all.
    Point move(0, 0);
    for (const Image& image : images) {
      if (image.stones != stones) continue;
      reaches = true;
      if (continues) move = std::max(move, image.back[game.stones[placed].first.slot()]);
    }
    if (!reaches) continue;
    findings.games.push_back(number);
    if (continues)
      ++moves.try_emplace(move, Continuation{move})
            .first->second.results[static_cast<int>(game.result)];
  }
  for (const auto& entry : moves) findings.moves.push_back(entry.second);
  std::ranges::stable_sort(findings.moves, std::greater(), &Continuation::games);
  return findings;
}

}  // namespace tengen
