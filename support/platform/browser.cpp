#include "support/platform/browser.h"

#include <cstdlib>
#include <cstring>
#include <map>

#include "support/platform/system.h"

namespace tengen {
namespace {

std::map<std::string, std::string>& supplied_files() {
  static std::map<std::string, std::string> files;
  return files;
}

}  // namespace

// Threads would need headers that a plain static host does not send.
int available_cores() { return 1; }

// The most that Emscripten lets a memory grow to.
std::size_t physical_memory() { return std::size_t{1} << 31; }

void* allocate_pages(std::size_t bytes) {
  constexpr std::size_t kLine = 64;
  void* const pages = std::aligned_alloc(kLine, (bytes + kLine - 1) / kLine * kLine);
  return pages == nullptr ? nullptr : std::memset(pages, 0, bytes);
}

void free_pages(void* pages, std::size_t /*bytes*/) { std::free(pages); }

void supply_file(std::string path, std::string bytes) {
  supplied_files()[std::move(path)] = std::move(bytes);
}

std::string_view supplied_file(const std::string& path) {
  const auto found = supplied_files().find(path);
  if (found == supplied_files().end()) throw FileNeeded(path);
  return found->second;
}

}  // namespace tengen
