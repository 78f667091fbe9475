#include "arena/spsa.h"

#include <algorithm>

namespace tengen {
namespace {

// The two sides are far apart, since a pair of games says next to nothing of a small difference.
constexpr double kFirstPerturbation = 0.25;
constexpr double kLastPerturbation = 0.15;
// The step for a lead of one game is this over the square root of the trials.
constexpr double kFirstStep = 0.6;
constexpr double kLastStep = 0.15;
// The moving average mostly weighs the last 1 / kAverageParts of the points so far.
constexpr double kAverageParts = 4;

}  // namespace

Spsa::Spsa(std::vector<double> start, int trials, std::uint64_t seed)
    : point_(std::move(start)), average_(point_), trials_(trials), random_(seed) {}

Spsa::Trial Spsa::next_trial() {
  const double perturbation = std::lerp(kFirstPerturbation, kLastPerturbation, progress());
  Trial trial;
  for (const double coordinate : point_) {
    const double shift = random_.chance(0.5) ? perturbation : -perturbation;
    trial.one.push_back(std::clamp(coordinate + shift, 0.0, 1.0));
    trial.other.push_back(std::clamp(coordinate - shift, 0.0, 1.0));
  }
  return trial;
}

void Spsa::learn(const Trial& trial, int lead) {
  const double step = lead * std::lerp(kFirstStep, kLastStep, progress()) / std::sqrt(trials_);
  const double weight = kAverageParts / (kAverageParts + ++learnt_);
  for (std::size_t index = 0; index < point_.size(); ++index) {
    point_[index] = std::clamp(
        point_[index] + (trial.one[index] > trial.other[index] ? step : -step), 0.0, 1.0);
    average_[index] = std::lerp(average_[index], point_[index], weight);
  }
}

}  // namespace tengen
