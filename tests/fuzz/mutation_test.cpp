#include "tests/fuzz/targets.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

std::string mutated(std::string bytes, const FuzzTarget& target, Random& random) {
  const auto place_in = [&](const std::string& text) { return random.below(std::ssize(text) + 1); };
  const std::vector<std::string> awkward = {"-1",  "0",  "2147483648", "1e999",
                                            "nan", "\r", "[",          "("};
  for (int changes = random.between(1, 3); changes > 0; --changes) {
    const std::string other = random.pick(target.seeds);
    const std::array pieces = {std::string(), std::string(1, static_cast<char>(random())),
                               other.substr(place_in(other), random.below(20)),
                               random.pick(awkward)};
    const std::string piece = random.pick(pieces);
    // Binary files stay readable only if nothing in them moves.
    const std::size_t dropped = random.chance(0.5) ? piece.size() : random.below(4);
    bytes.replace(place_in(bytes), dropped, piece);
  }
  return bytes;
}

TEST(Parsers, AcceptGoodInputAndAcceptOrRefuseItsMutations) {
  for (const FuzzTarget& target : fuzz_targets()) {
    Random random(1);
    int refused = 0;
    for (const std::string& seed : target.seeds) {
      EXPECT_EQ(error_of([&] { target.run(seed); }), "no error") << seed;
      for (int trial = 0; trial < 400; ++trial) {
        const std::string bytes = mutated(seed, target, random);
        ASSERT_NO_THROW(refused += error_of([&] { target.run(bytes); }) != "no error") << bytes;
      }
    }
    EXPECT_GT(refused, 0) << target.name;
  }
}

}  // namespace
}  // namespace tengen
