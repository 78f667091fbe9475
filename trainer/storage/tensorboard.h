// Writes TensorBoard's event files, which have one header, and then any number of steps.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace tengen {

// `seconds` count from 1970.
std::string scalars_event(int step, double seconds,
                          std::span<const std::pair<std::string, double>> scalars);

struct EventsUpdate {
  std::size_t kept_bytes = 0;
  std::string added;
};

// Returns the change that makes a file with the bytes `present` show just `steps`. TensorBoard
// keeps a file open and reads on from where it was, so only damage is cut off, and all else is done
// by appending.
EventsUpdate events_update(std::string_view present, std::string_view steps);

}  // namespace tengen
