// `lines`: a table of line patterns, and layers that mix along lines. plan.h says what it computes.
#pragma once

#include "model/architecture.h"

namespace tengen::lines {

Architecture architecture();

}  // namespace tengen::lines
