#include "model/growth.h"

#include "arena/players/ladder.h"
#include "model/torch/backend.h"
#include "tests/helpers/nets.h"

namespace tengen {
namespace {

TEST(Growth, ChangesNoOutputAndLetsWhatIsNewLearn) {
  const Rules rules = parse_rules("renju:9");
  const std::vector<Leaf> leaves = some_leaves(rules);
  for (const auto& [parent, shape] :
       {std::pair(ladder_net(rules), NetShape{NetKind::Lines, 64, 1, 5, 96, 64, 128}),
        std::pair(lively_net(rules, {NetKind::Pairs, 16}),
                  NetShape{NetKind::Pairs, 48, 1, 3, 96, 32, 128}),
        std::pair(lively_net(rules, kSmallResnet), NetShape{NetKind::Resnet, 11, 3})}) {
    ASSERT_TRUE(can_grow(parent.shape, shape));
    EXPECT_FALSE(can_grow(shape, parent.shape));
    const Net child = grown(parent, shape, 5);
    expect_close(leaves, evaluate(plain_evaluators(child), rules, leaves),
                 evaluate(plain_evaluators(parent), rules, leaves), 1e-4F);
    expect_close(leaves, evaluate(fastest_evaluators(child, 1), rules, leaves),
                 evaluate(fastest_evaluators(parent, 1), rules, leaves), 0.01F);

    std::vector<float> gradient(child.weights.size());
    sum_gradients(child, samples_of(leaves), gradient);
    for (const TensorSpec& spec : child.plan.layout.tensors) {
      const bool is_muted = spec.mutes_layer && parent.plan.layout.find(spec.name) == nullptr;
      if (!is_muted && spec.name != "value.first.weight") continue;
      int moved_zeros = 0;
      for (std::size_t at = spec.offset; at < spec.offset + spec.size; ++at)
        moved_zeros += child.weights[at] == 0 && gradient[at] != 0 ? 1 : 0;
      EXPECT_GT(moved_zeros, 0) << spec.name;
    }
  }
}

TEST(Growth, CannotChangeTheSitesThatANetLooksAt) {
  EXPECT_FALSE(
      can_grow({.kind = NetKind::Pairs, .sites = 48}, {.kind = NetKind::Pairs, .sites = 64}));
}

}  // namespace
}  // namespace tengen
