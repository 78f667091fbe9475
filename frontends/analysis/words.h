// Writes values and proofs as text.
#pragma once

#include <fmt/format.h>

#include <string>

#include "search/proof.h"

namespace tengen {

// Returns "win", "draw" or "loss" for an exact value of 1, 0 or -1.
inline std::string_view result_word(int value) {
  return value > 0 ? "win" : value < 0 ? "loss" : "draw";
}

inline std::string_view result_word(Proof proof) {
  return proof.is_known() ? result_word(static_cast<int>(proof.value())) : "unknown";
}

// Returns a text such as "win in 7", which counts both sides' stones.
inline std::string to_string(Proof proof) {
  return std::string(result_word(proof)) +
         (proof.is_decisive() ? fmt::format(" in {}", proof.stones()) : "");
}

// Returns the proof as text if there is one, and otherwise the win chance.
inline std::string verdict(float value, Proof proof) {
  return proof.is_known() ? to_string(proof) : fmt::format("{:.1f}%", 50 * (value + 1));
}

}  // namespace tengen
