// All the commands as one call, for `main` and for the Python package.
#pragma once

#include "frontends/cli/host.h"

namespace tengen {

// Runs the command that the arguments name, and returns its exit status.
int run_program(std::vector<std::string> arguments, const Host& host = {});

// Prints why a command has failed, and returns the exit status for that.
int report_failure(const std::exception& error);

}  // namespace tengen
