#include "arena/openings/book_making.h"

#include <map>
#include <mutex>
#include <unordered_set>

#include "game/symmetry.h"
#include "support/parallel.h"

namespace tengen {
namespace {

// The search gives up after this many candidates in a row that were repeats or unbalanced.
constexpr std::int64_t kMaxFruitlessDraws = 5000;

}  // namespace

std::vector<MoveList> make_book(const BookSettings& settings, const OpeningJudge& judge,
                                const std::stop_token& stop,
                                const std::function<void()>& on_found) {
  std::mutex mutex;
  Random random(settings.seed);
  std::unordered_set<std::uint64_t> seen;
  std::int64_t draws = 0;
  // The openings are keyed by the number of their draw.
  std::map<std::int64_t, MoveList> found;
  const auto is_done = [&] {
    const std::int64_t last = found.empty() ? 0 : found.rbegin()->first;
    return std::ssize(found) >= settings.count || draws >= last + kMaxFruitlessDraws;
  };
  // A worker may give up while another is about to find an opening, and the search then continues.
  run_workers(settings.threads, stop, [&](int, const std::stop_token& stopped) {
    const std::unique_ptr<Player> player = judge.make_player();
    for (std::unique_lock lock(mutex); !is_done();) {
      const std::int64_t draw = draws++;
      const Position opening = candidate_opening(settings.rules, random);
      if (opening.move_count() == 0 || !seen.insert(symmetric_hash(opening)).second) continue;
      lock.unlock();
      const bool is_even = judge.evaluate(opening, *player, stopped).is_even();
      if (stopped.stop_requested()) return;
      lock.lock();
      if (!is_even) continue;
      found[draw] = opening.move_list();
      if (on_found && std::ssize(found) <= settings.count) on_found();
    }
  });
  std::vector<MoveList> book;
  for (auto& [draw, moves] : found) {
    if (std::ssize(book) < settings.count) book.push_back(std::move(moves));
  }
  return book;
}

}  // namespace tengen
