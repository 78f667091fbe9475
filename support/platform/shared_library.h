// Loads shared libraries, which then stay loaded.
#pragma once

#include <cstdint>
#include <string>

namespace tengen {

// Whether libraries that are loaded later may use its symbols.
enum class Symbols : std::uint8_t { Private, Shared };

// The address of `symbol`, or null if it has none. A `library` without a slash is searched for. One
// that cannot be loaded is an InputError with the system's reason. No other thread may load any.
void* load_symbol(const std::string& library, const char* symbol, Symbols symbols);

}  // namespace tengen
