#include "arena/match_record.h"

namespace tengen {

Record record_of(const PlayedGame& game, const Rules& rules, const Tournament& tournament) {
  Record record(rules);
  for (const Color color : kColors) {
    record.root().set('P' + color_letter(color),
                      tournament.entrants[game.entrants[index_of(color)]].name);
  }
  if (!game.forfeit.empty()) record.root().set("C", "Forfeit: the loser " + game.forfeit);
  record.root().set("RE", result_value(game.result));
  record.set_opening_stones(game.opening_stones);
  if (tournament.opening_rule) {
    record.root().set(kOpeningRule, to_string(*tournament.opening_rule));
    Opening opening(*tournament.opening_rule, rules);
    for (const std::string& word : game.opening_words) record.append(step_node(opening, word));
  }
  for (const Point move : std::span(game.moves).subspan(record.move_count)) record.play(move);
  if (record.position.result() == game.result)
    record.root().set("RE", result_value(record.position));
  if (!record.position.is_over() && game.forfeit.empty())
    record.root().set("RE", result_value(game.result, "Resign"));
  return record;
}

}  // namespace tengen
