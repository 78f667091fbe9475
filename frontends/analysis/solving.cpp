#include "frontends/analysis/solving.h"

#include "support/files.h"

namespace tengen {
namespace {

// The tables are cleared for each position, so a short search does better with small ones.
constexpr double kSolvingBytesPerMillisecond = 32'000;

}  // namespace

Solver make_solver(const Rules& rules, double milliseconds, int threads, std::size_t most_bytes) {
  const auto bytes = static_cast<std::size_t>(
      std::clamp<double>(kSolvingBytesPerMillisecond * milliseconds * threads, kMebibyte,
                         static_cast<double>(most_bytes)));
  return {rules,
          has_shipped_net(rules) ? cpu_evaluators(shipped_net(rules), threads) : EvaluatorFactory(),
          threads, bytes};
}

std::string_view reason_word(Obstacle obstacle) {
  return std::array{"", "time", "nodes", "no_attack"}[static_cast<int>(obstacle)];
}

std::string_view reason_phrase(Obstacle obstacle) {
  return std::array{
      "", "the time ran out", "the nodes ran out",
      "every attack that was tried fails, for both sides"}[static_cast<int>(obstacle)];
}

}  // namespace tengen
