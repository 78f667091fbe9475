// Finds the openings for a book: distinct ones, each of which passes all of a judge's searches.
#pragma once

#include "arena/openings/judge.h"
#include "game/records/record_file.h"

namespace tengen {

struct BookSettings {
  Rules rules;
  int count = 0;
  std::uint64_t seed = 0;
  int threads = 1;
};

// The openings do not depend on the threads, and a larger book begins with a smaller one. There are
// fewer than `count` after a stop request, or if the game has no more that are even. `on_found` is
// called for each, by one thread at a time.
std::vector<MoveList> make_book(const BookSettings& settings, const OpeningJudge& judge,
                                const std::stop_token& stop,
                                const std::function<void()>& on_found = {});

}  // namespace tengen
