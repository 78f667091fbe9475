// float_net NET GAME COUNT: what the plain LibTorch definition makes of seeded random positions, as
// a line of JSON for each. The tests of exported nets compare with it.
#include <iostream>
#include <nlohmann/json.hpp>

#include "game/notation.h"
#include "game/random_opening.h"
#include "model/torch/backend.h"

namespace tengen {
namespace {

// A cluster of any size, or stones all over the board.
Position random_game(const Rules& rules, Random& random) {
  if (random.chance(0.6))
    return random_opening(rules, random.below(std::min(rules.area() / 3, 40)), random);
  Position position(rules);
  for (int left = random.below(rules.area()); left > 0; --left) {
    const PointSet legal = position.legal_moves();
    position.play(legal.nth(random.below(legal.size())));
    if (position.is_over()) position.undo();
  }
  return position;
}

void print_positions(const Net& net, const Rules& rules, int count) {
  const std::unique_ptr<Evaluator> evaluator = plain_evaluators(net)(rules);
  for (Random random(1); count > 0; --count) {
    const Position position = random_game(rules, random);
    const Leaf leaf{observe(position), position.legal_moves()};
    Evaluation evaluation;
    evaluator->evaluate({&leaf, 1}, {&evaluation, 1});
    nlohmann::json logits = nlohmann::json::object();
    for (int index = 0; const Point move : evaluation.rated)
      logits[move_name(move, rules)] = evaluation.logits[index++];
    std::cout << nlohmann::json{{"moves", move_names(position.moves(), rules)},
                                {"value", evaluation.value},
                                {"logits", logits}}
              << '\n';
  }
}

}  // namespace
}  // namespace tengen

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the test.
int main(int argc, char** argv) {
  if (argc != 4) return 2;
  tengen::print_positions(tengen::load_net(argv[1]), tengen::parse_rules(argv[2]),
                          std::stoi(argv[3]));
}
