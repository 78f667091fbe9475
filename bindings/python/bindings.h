// The parts of the module tengen._core. The package's Python files wrap them.
#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings/python/caller.h"

namespace tengen::python {

void bind_games(nb::module_& module);
void bind_rules(nb::module_& module);
void bind_nets(nb::module_& module);
void bind_players(nb::module_& module);
void bind_commands(nb::module_& module);

}  // namespace tengen::python
