#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/platform/system.h"

namespace tengen {

int available_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

std::size_t physical_memory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

void* allocate_pages(std::size_t bytes) {
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void free_pages(void* pages, std::size_t bytes) { munmap(pages, bytes); }

// The path is empty where /proc is not mounted.
std::filesystem::path program_file() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::vector<std::string> program_arguments(int count, char** given) {
  return {given + 1, given + count};
}

}  // namespace tengen
