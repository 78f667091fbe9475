// The settings that a comparison varies, and the runs that follow from them.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/notify.h"
#include "trainer/config/ineffective_settings.h"

namespace tengen {

inline constexpr int kMostComparedRuns = 500;

struct Variant {
  // Keys and values, the values as they were typed.
  std::vector<std::pair<std::string, std::string>> settings;
  // The folders of its runs, one for each seed.
  std::vector<std::string> runs{};

  // An example is "learner.rate=0.02 net.layers=2".
  std::string label() const;
};

struct ComparisonPlan {
  std::vector<Variant> variants;
  // The configs of all their runs, in order.
  std::vector<Config> configs;
};

// Plans every combination of `varied`, each KEY=A,B..., with `seeds` seeds from that of `base` on.
// A key that has no effect is an InputError, and `notify` hears of one that has none in some
// variants.
ComparisonPlan plan_comparison(const Config& base, std::span<const std::string> varied, int seeds,
                               const SettingsUse& use, const Notify& notify);

}  // namespace tengen
