#include "search/classic/perfect.h"

#include <algorithm>
#include <utility>

#include "game/mechanics.h"
#include "game/symmetry.h"
#include "support/error.h"

namespace tengen {
namespace {

constexpr std::size_t kFirstTableSize = 1 << 12;
constexpr int kPositionsPerClockReading = 1024;
// Moves whose chances differ by less than this are equally good, and one is chosen at random.
constexpr float kNearlyEqual = 0.02F;

}  // namespace

bool ExactSolver::suits(const Rules& rules) {
  return rules.area() <= kMostPoints &&
         (!rules.has_mechanics() || rules.mechanics->traits.stones_stay);
}

ExactSolver::ExactSolver(const Rules& rules) : rules_(rules), table_(kFirstTableSize) {
  if (rules.area() > kMostPoints) {
    throw InputError("a board of {} points is too large to solve; the limit is {}", rules.area(),
                     kMostPoints);
  }
  if (!suits(rules)) throw InputError("it plays only games whose stones stay where they are put");
  const Board board(rules);
  for (const Point point : board.empty_points()) {
    for (int image = 0; image < std::ssize(Images()); ++image) {
      const Symmetry symmetry(rules, image % Symmetry::count(rules));
      bits_[rules.cell(point)][image] = 1U << 2 * rules.cell(symmetry(point));
    }
  }
}

ExactSolver::Images ExactSolver::with_stone(Images images, Point point, Color color) const {
  const Images& bits = bits_[rules_.cell(point)];
  for (std::size_t image = 0; image < images.size(); ++image)
    images[image] |= bits[image] << index_of(color);
  return images;
}

ExactSolver::Entry& ExactSolver::slot_of(std::uint64_t key) {
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = scramble(key) & mask;
  while (table_[slot].key != 0 && table_[slot].key != key) slot = (slot + 1) & mask;
  return table_[slot];
}

void ExactSolver::store(const Entry& entry) {
  if (3 * ++filled_ > 2 * std::ssize(table_)) {
    for (const Entry& old : std::exchange(table_, std::vector<Entry>(2 * table_.size()))) {
      if (old.key != 0) slot_of(old.key) = old;
    }
  }
  slot_of(entry.key) = entry;
}

ExactSolver::Verdict ExactSolver::after(Position& position, const Images& images, Point move,
                                        const Budget& budget) {
  const Color mover = position.to_move();
  position.play(move);
  Verdict verdict = solve(position, with_stone(images, move, mover), budget);
  const bool same_side = position.to_move() == mover;
  position.undo();
  verdict.proof = verdict.proof.one_stone_earlier(same_side);
  if (!same_side) std::swap(verdict.win_chance, verdict.loss_chance);
  return verdict;
}

ExactSolver::Verdict ExactSolver::solve(Position& position, const Images& images,
                                        const Budget& budget) {
  if (const Proof end = Proof::of_result(position); end.is_known()) {
    return {end, end.is_win() ? 1.0F : 0.0F, end.is_loss() ? 1.0F : 0.0F};
  }
  // A hidden state belongs to one orientation, so such a position is not canonicalised.
  const std::uint64_t hidden = rules_.has_mechanics() ? position.state().key : 0;
  const std::uint64_t stones = hidden == 0 ? std::ranges::min(images) : images[0] ^ hidden;
  const std::uint64_t key =
      stones << 3 | position.stones_left() << 1 | index_of(position.to_move());
  if (const Entry& known = slot_of(key); known.key == key) return known.verdict;
  if (filled_ % kPositionsPerClockReading == 0 && budget.out_of_time()) return {};

  const PointSet moves = position.legal_moves();
  const auto count = static_cast<float>(moves.size());
  Verdict verdict{Proof::loss(0)};
  for (const Point move : moves) {
    const Verdict next = after(position, images, move, budget);
    if (!next.proof.is_known()) return {};
    verdict = {std::max(verdict.proof, next.proof), verdict.win_chance + next.win_chance / count,
               verdict.loss_chance + next.loss_chance / count};
  }
  store({key, verdict});
  return verdict;
}

ExactSolver::Verdict ExactSolver::after_move(const Position& position, Point move,
                                             const Budget& budget) {
  Images images{};
  for (const Color color : kColors) {
    for (const Point point : position.board().stones(color))
      images = with_stone(images, point, color);
  }
  Position scratch = position;
  return after(scratch, images, move, budget);
}

std::vector<Point> ExactSolver::best_line(Position position, const Budget& budget) {
  std::vector<Point> line;
  while (!position.is_over()) {
    std::pair<Proof, Point> best{Proof::loss(0), Point()};
    for (const Point move : position.legal_moves()) {
      const Proof proof = after_move(position, move, budget).proof;
      if (!proof.is_known()) return {};
      if (proof > best.first) best = {proof, move};
    }
    line.push_back(best.second);
    position.play(best.second);
  }
  return line;
}

std::vector<Candidate> PerfectPlayer::ranked_moves(const Position& position, const Budget& budget) {
  std::vector<std::pair<float, Candidate>> ranked;
  const PointSet moves = position.legal_moves();
  for (const Point move : moves) {
    const auto [proof, wins, losses] = solver_.after_move(position, move, budget);
    Position next = position;
    next.play(move);
    std::vector<Point> line = solver_.best_line(next, budget);
    line.insert(line.begin(), move);
    const float jitter = kNearlyEqual * static_cast<float>(random_.uniform());
    ranked.push_back({jitter + (style_ == Style::Bold ? wins : -losses),
                      {move, 1, 1 / static_cast<float>(moves.size()), proof.value(), proof, line, 0,
                       std::array{wins, std::max(1 - wins - losses, 0.0F), losses}}});
  }
  std::ranges::sort(ranked, std::greater(),
                    [](const auto& entry) { return std::pair(entry.second.proof, entry.first); });
  std::vector<Candidate> candidates;
  candidates.reserve(ranked.size());
  for (auto& entry : ranked) candidates.push_back(std::move(entry.second));
  return candidates;
}

Decision PerfectPlayer::decide(const Position& position, const Limits& /*limits*/,
                               const std::stop_token& stop) {
  const Budget budget({}, stop);
  Position current = position;
  Decision decision;
  while (current.is_in_turn_of(position)) {
    const std::vector<Candidate> candidates = ranked_moves(current, budget);
    const Candidate& best = candidates.front();
    if (decision.turn.empty())
      decision = {{}, best.value, best.proof, solver_.positions(), candidates};
    decision.turn.push_back(best.move);
    current.play(best.move);
  }
  return decision;
}

}  // namespace tengen
