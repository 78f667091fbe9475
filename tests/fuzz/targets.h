// Tengen's own parsers, as functions of any bytes. libFuzzer and the seeded tests both drive them.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tengen {

struct FuzzTarget {
  std::string name;
  // An InputError is a proper refusal. Any other exception is a fault, and so is a crash or a hang.
  std::function<void(std::string_view)> run;
  // Good inputs to start from.
  std::vector<std::string> seeds;
};

std::vector<FuzzTarget> fuzz_targets();

}  // namespace tengen
