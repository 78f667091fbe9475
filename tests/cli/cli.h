// A fixture that runs the programs through a shell, as users do.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen {

using nlohmann::json;

class Cli : public testing::Test {
 protected:
  // Runs shell commands in the scratch directory, with the programs on the path.
  int run(const std::string& commands) {
    const std::string line =
        fmt::format("cd {} && PATH={}:$PATH && {{ {}\n}} >out 2>err </dev/null",
                    shell_word((scratch / "").string()), shell_word(TENGEN_BINARY_DIR), commands);
    const int status =
        std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe,bugprone-command-processor)
    return WEXITSTATUS(status);
  }
  std::string out() const { return contents(scratch / "out"); }
  std::string err() const { return contents(scratch / "err"); }
  json run_json(const std::string& command) {
    EXPECT_EQ(run(command + " --json"), 0) << err();
    return json::parse(out());
  }

  Scratch scratch;
};

}  // namespace tengen
