// What the JSON routes answer, without any HTTP. docs/routes.md describes them. A bad request is
// an InputError or a Refusal.
#pragma once

#include <functional>
#include <stop_token>

#include "frontends/web/player_pool.h"

namespace tengen::web {

// Work that has been accepted, and that sends its answer one object at a time.
using Stream =
    std::function<void(const std::function<void(const Json&)>& send, const std::stop_token& stop)>;

// Any thread may call anything.
class Api {
 public:
  // `runs` must outlast it.
  Api(const NetLibrary& runs, PlayerContext context, int threads)
      : runs_(runs),
        search_bytes_(context.memory_bytes),
        players_(std::move(context), threads),
        threads_(threads) {}

  Json setup(std::string_view first_game) const;
  Json players(std::string_view game) const;
  // An InputError unless `text` names a built-in player that can play that game here.
  Json player(std::string_view game, std::string_view text) const;
  static Json position(std::string_view body);
  static Json sgf(std::string_view body);
  // `name` and `game` may be empty.
  static Json records(std::string_view bytes, std::string_view name, std::string_view game);
  Stream think(std::string_view body);
  Stream review(std::string_view body);
  Stream negotiate(std::string_view body);
  Stream solve(std::string_view body);

 private:
  std::pair<std::shared_ptr<Player>, Limits> player_for(const Json& request, const Rules& rules,
                                                        double usual_milliseconds,
                                                        double most_milliseconds, bool analyses);

  const NetLibrary& runs_;
  std::size_t search_bytes_;
  PlayerPool players_;
  int threads_;
};

}  // namespace tengen::web
