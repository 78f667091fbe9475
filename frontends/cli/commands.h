// The commands. Each returns the program's exit status.
#pragma once

#include "frontends/cli/command_line.h"

namespace tengen {

int run_train(const Options& options);
int run_settings(const Options& options);
int run_check(const Options& options);
int run_bench(const Options& options);
int run_eval(const Options& options);
int run_compare(const Options& options);
int run_tune(const Options& options);
int run_openings(const Options& options);
int run_play(const Options& options);
int run_serve(const Options& options);
int run_engine(const Options& options);
int run_show(const Options& options);
int run_convert(const Options& options);
int run_export(const Options& options);
int run_analyze(const Options& options);
int run_solve(const Options& options);

}  // namespace tengen
