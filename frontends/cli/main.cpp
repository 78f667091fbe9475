#include "frontends/cli/program.h"
#include "support/platform/surroundings.h"

int main(int argc, char** argv) {
  tengen::keep_freed_memory();
  tengen::ignore_sigxfsz();
  try {
    return tengen::run_program({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    return tengen::report_failure(error);
  }
}
