// The commands, which program.cpp lists. Each parses its own flags, and returns the exit status.
#pragma once

#include "frontends/cli/command_line.h"

namespace tengen {

int run_train(CommandLine& line);
int run_settings(CommandLine& line);
int run_check(CommandLine& line);
int run_bench(CommandLine& line);
int run_eval(CommandLine& line);
int run_compare(CommandLine& line);
int run_tune(CommandLine& line);
int run_openings(CommandLine& line);
int run_play(CommandLine& line);
int run_serve(CommandLine& line);
int run_engine(CommandLine& line);
int run_show(CommandLine& line);
int run_convert(CommandLine& line);
int run_export(CommandLine& line);
int run_analyze(CommandLine& line);
int run_solve(CommandLine& line);

}  // namespace tengen
