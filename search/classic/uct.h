// Monte Carlo tree search with UCB1 and rollouts (Kocsis and Szepesvari, 2006). It uses no net.
#pragma once

#include "search/player.h"
#include "support/random.h"

namespace tengen {

class Uct : public Player {
 public:
  enum class Rollouts : std::uint8_t {
    Patterns,  // rows, fours and open threes are made and answered, in the tree too
    Random,
  };

  // Once the tree has `max_bytes` it stops growing, but the search continues.
  Uct(Rollouts rollouts, std::size_t max_bytes);

  void new_game(std::uint64_t seed) override { random_ = Random(seed); }
  Decision decide(const Position& position, const Limits& limits,
                  const std::stop_token& stop) override;

 private:
  struct Node {
    Point move;
    std::uint16_t child_count = 0;
    std::uint32_t first_child = 0;
    std::uint32_t visits = 0;
    // Wins minus losses, for the player of `move`.
    std::int32_t lead = 0;

    float value() const {
      return visits > 0 ? static_cast<float>(lead) / static_cast<float>(visits) : 0;
    }
  };

  void simulate(Position position);
  void expand(Node& node, const Position& position);
  Node& select(const Node& node);
  void roll_out(Position& position);
  std::span<Node> children(const Node& node) {
    return {nodes_.data() + node.first_child, node.child_count};
  }
  std::vector<Candidate> candidates();

  Rollouts rollouts_;
  Random random_{0};
  // The vector is reserved in full, so references stay valid. The root comes first.
  std::vector<Node> nodes_;
};

}  // namespace tengen
