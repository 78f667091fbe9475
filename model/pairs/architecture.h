// `pairs`: a table of line patterns, and layers that mix the sites of each possible row. plan.h
// says what it computes.
#pragma once

#include "model/architecture.h"

namespace tengen::pairs {

Architecture architecture();

}  // namespace tengen::pairs
