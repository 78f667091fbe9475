#include "arena/players/difficulty.h"

#include "model/shipped_nets.h"
#include "search/classic/perfect.h"
#include "support/text.h"

namespace tengen {

std::vector<Difficulty> difficulties(const Rules& rules) {
  const bool is_small = ExactSolver::suits(rules);
  if (!rules.has_rows() && has_shipped_net(rules)) {
    return {{"beginner", "ladder,level=1"},
            {"easy", "ladder,level=2"},
            {"medium", "ladder,level=4"},
            {"hard", "net,nodes=8,temperature=1"},
            {"expert", "net,nodes=200,temperature=0.5"},
            {"full", "net"}};
  }
  if (!rules.has_rows()) {
    return {{"beginner", "ladder,level=1"}, {"easy", "ladder,level=2"},
            {"medium", "ladder,level=3"},   {"hard", "ladder,level=4"},
            {"expert", "ladder,level=5"},   {"full", is_small ? "perfect" : "uct"}};
  }
  const bool has_net = has_shipped_net(rules) && rules.row_length > 3;
  const std::string_view searcher = has_net ? "net" : "alphabeta";
  return {{"beginner", "greedy,slips=0.4"},
          {"easy", "greedy,slips=0.1"},
          {"medium", "alphabeta,level=2,noise=40"},
          {"hard", "alphabeta,level=3,noise=40"},
          {"expert", has_net ? "net,nodes=200,temperature=0.5" : "alphabeta,level=4,noise=40"},
          {"full", is_small ? "perfect" : searcher}};
}

std::string_view resolve_difficulty(std::string_view text, const Rules& rules) {
  for (const Difficulty& difficulty : difficulties(rules)) {
    if (difficulty.name == lower_case(trim(text))) return difficulty.player;
  }
  return text;
}

PlayerSpec parse_player_or_difficulty(std::string_view text, const Rules& rules) {
  PlayerSpec spec = parse_player(resolve_difficulty(text, rules));
  spec.text = text;
  return spec;
}

}  // namespace tengen
