// Hands numbers to NumPy.
#pragma once

#include <nanobind/ndarray.h>

#include "bindings/python/caller.h"
#include "game/moves.h"
#include "model/plan/sample.h"

namespace tengen::python {

// The array takes ownership of the numbers, without a copy. It has their type, or else `Shown`.
template <class Shown = void, class Number>
nb::object array_of(std::vector<Number> numbers, const std::vector<std::size_t>& shape) {
  using Entry = std::conditional_t<std::is_void_v<Shown>, Number, Shown>;
  static_assert(sizeof(Entry) == sizeof(Number));
  auto owned = std::make_unique<std::vector<Number>>(std::move(numbers));
  const nb::capsule owner(
      owned.get(), [](void* held) noexcept { delete static_cast<std::vector<Number>*>(held); });
  void* const data = owned.release()->data();
  return nb::ndarray<nb::numpy, Entry>(data, shape.size(), shape.data(), owner).cast();
}

// The shape of the input planes of `count` positions.
inline std::vector<std::size_t> planes_shape(std::size_t count, const Rules& rules) {
  return {count, static_cast<std::size_t>(example_plane_count(rules)),
          static_cast<std::size_t>(rules.height), static_cast<std::size_t>(rules.width)};
}

inline std::size_t planes_size(const Rules& rules) {
  return static_cast<std::size_t>(example_plane_count(rules)) * rules.area();
}

}  // namespace tengen::python
