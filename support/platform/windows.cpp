#include <windows.h>

#include <algorithm>
#include <span>
#include <thread>

#include "support/platform/system.h"

namespace tengen {

int available_cores() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

std::size_t physical_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

void* allocate_pages(std::size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void free_pages(void* pages, std::size_t /*bytes*/) { VirtualFree(pages, 0, MEM_RELEASE); }

std::filesystem::path program_file() {
  constexpr DWORD kLongestPath = 32'768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

// The arguments of `main` are in a code page that may lack their letters.
std::vector<std::string> program_arguments(int count, char** /*given*/) {
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (const wchar_t* const argument : std::span(wide, count).subspan(1))
    arguments.push_back(std::filesystem::path(argument).string());
  LocalFree(static_cast<void*>(wide));
  return arguments;
}

}  // namespace tengen
