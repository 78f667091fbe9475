// std::from_chars. Emscripten's C++ library has it only for whole numbers.
#pragma once

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
namespace tengen {
using fast_float::from_chars;
}
#else
#include <charconv>
namespace tengen {
using std::from_chars;
}
#endif
