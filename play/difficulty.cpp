#include "play/difficulty.h"

#include "model/shipped_nets.h"
#include "search/classic/perfect.h"
#include "support/text.h"

namespace tengen {

std::vector<Difficulty> difficulties(const Rules& rules) {
  const bool has_net = has_shipped_net(rules) && rules.row_length > 3;
  const std::string_view searcher = has_net ? "net" : "alphabeta";
  return {{"beginner", "greedy,slips=0.4"},
          {"easy", "greedy,slips=0.1"},
          {"medium", "alphabeta,level=2"},
          {"hard", "alphabeta,level=3"},
          {"expert", has_net ? "net,nodes=200" : "alphabeta,level=4"},
          {"full", rules.area() <= ExactSolver::kMostPoints ? "perfect" : searcher}};
}

std::string_view player_named(std::string_view text, const Rules& rules) {
  for (const Difficulty& difficulty : difficulties(rules)) {
    if (difficulty.name == lower_case(trim(text))) return difficulty.player;
  }
  return text;
}

}  // namespace tengen
