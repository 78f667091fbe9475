// Players by name, and a match between two, for the tests.
#pragma once

#include "arena/standings.h"
#include "players/roster.h"
#include "tests/helpers/helpers.h"

namespace tengen {

inline Entrant entrant(const std::string& text, const Rules& rules) {
  return make_entrant(parse_player(text), rules, {});
}

struct Match {
  Match(const std::string& a, const std::string& b, int count, std::string_view game = "gomoku",
        int threads = 1)
      : tournament{{entrant(a, parse_rules(game)), entrant(b, parse_rules(game))},
                   {{0, 1}},
                   count,
                   1,
                   threads},
        openings(parse_rules(game), 1),
        games(play_tournament(tournament, openings, {})),
        result(Standings(tournament, games).pairings.front()) {}

  Tournament tournament;
  Openings openings;
  std::vector<PlayedGame> games;
  Pairing result;
};

}  // namespace tengen
