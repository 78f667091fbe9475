#include "model/cpu/instructions.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/cpu/instructions.cpp"
#include <hwy/foreach_target.h>
// Must come after foreach_target.h.
#include <hwy/highway.h>

namespace tengen::HWY_NAMESPACE {
namespace {

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace
}  // namespace tengen::HWY_NAMESPACE

#if HWY_ONCE
namespace tengen {

HWY_EXPORT(target_name);

std::string vector_instructions() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace tengen
#endif
