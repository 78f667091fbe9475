// All that the engine needs of a system beyond the standard library. linux.cpp, windows.cpp and
// browser.cpp each provide it. The other headers here are for Linux alone.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace tengen {

// The number of cores that this process may run on. `usable_cores` also heeds a CPU quota.
int available_cores();

std::size_t physical_memory();

// Returns zeroed memory that is aligned to a cache line, or null if there is no room. Where it can,
// the system provides each page at its first use.
void* allocate_pages(std::size_t bytes);
void free_pages(void* pages, std::size_t bytes);

// These return the program's own file, and its arguments in UTF-8. A browser has neither.
std::filesystem::path program_file();
std::vector<std::string> program_arguments(int count, char** given);

}  // namespace tengen
