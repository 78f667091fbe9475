// Which of Highway's versions of the vector code this processor runs.
#pragma once

#include <string>

namespace tengen {

// Such as "AVX2".
std::string vector_instructions();

}  // namespace tengen
