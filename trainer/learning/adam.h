// Adam (Kingma and Ba, 2015), whose moments Muon and SOAP use too.
#pragma once

#include <cmath>
#include <cstdint>

namespace tengen {

inline constexpr float kFirstDecay = 0.9F;
inline constexpr float kSecondDecay = 0.997F;
// It is well above rounding errors, so that a weight with no true gradient stays put.
inline constexpr float kEpsilon = 1e-6F;

// A moment that only decays would end up denormal, and arithmetic on those is very slow.
inline float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

// The bias correction of moments that began at zero. Steps count from 1.
struct AdamScales {
  explicit AdamScales(std::int64_t step)
      : first(static_cast<float>(1 / (1 - std::pow(kFirstDecay, static_cast<double>(step))))),
        second(static_cast<float>(1 / (1 - std::pow(kSecondDecay, static_cast<double>(step))))) {}

  float first;
  float second;
};

}  // namespace tengen
