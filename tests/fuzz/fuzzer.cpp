// libFuzzer's entry points, for the target that TENGEN_FUZZ_TARGET names. See scripts/fuzz.
#include <cstdlib>
#include <iostream>

#include "support/error.h"
#include "support/platform/durable_files.h"
#include "tests/fuzz/targets.h"

namespace {

const tengen::FuzzTarget& chosen_target() {
  static const tengen::FuzzTarget target = [] {
    const char* const name = std::getenv("TENGEN_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
    for (const tengen::FuzzTarget& one : tengen::fuzz_targets()) {
      if (name != nullptr && one.name == name) return one;
    }
    for (const tengen::FuzzTarget& one : tengen::fuzz_targets()) std::cerr << one.name << ' ';
    std::cerr << "are the targets\n";
    std::_Exit(2);
  }();
  return target;
}

}  // namespace

// Puts the seeds in the corpus, which is the first argument.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  for (int number = 0; const std::string& seed : chosen_target().seeds)
    tengen::write_file_atomically(fmt::format("{}/seed{}", (*argv)[1], ++number), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    chosen_target().run({bytes, size});
  } catch (const tengen::InputError&) {
    return 0;
  }
  return 0;
}
