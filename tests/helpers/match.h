// Players by name, and a match between two, for the tests.
#pragma once

#include "arena/openings/listed_openings.h"
#include "arena/openings/random_openings.h"
#include "arena/players/roster.h"
#include "arena/standings.h"
#include "tests/helpers/helpers.h"

namespace tengen {

inline Entrant entrant(const std::string& text, const Rules& rules) {
  return make_entrant(parse_player(text), rules, {});
}

inline Openings listed(std::string_view game, const std::vector<std::string>& lines,
                       const Notify& notify = {}) {
  const Rules rules = parse_rules(game);
  std::vector<MoveList> openings;
  openings.reserve(lines.size());
  for (const std::string& line : lines) openings.push_back(parse_points(line, rules));
  return Openings(listed_openings(rules, openings), notify);
}

struct Match {
  Match(const std::string& a, const std::string& b, int count, std::string_view game = "gomoku",
        int threads = 1)
      : tournament{{entrant(a, parse_rules(game)), entrant(b, parse_rules(game))},
                   {{0, 1}},
                   count,
                   1,
                   threads},
        openings(random_openings(parse_rules(game), 1)),
        games(play_tournament(tournament, openings, {})),
        result(Standings(tournament, games).pairings.front()) {}

  Tournament tournament;
  Openings openings;
  std::vector<PlayedGame> games;
  Pairing result;
};

}  // namespace tengen
