// TensorBoard's event files: one heading, and then any number of steps.
#pragma once

#include <span>
#include <string>
#include <utility>

namespace tengen {

std::string events_heading();

// `seconds` count from 1970.
std::string scalars_event(int step, double seconds,
                          std::span<const std::pair<std::string, double>> scalars);

}  // namespace tengen
