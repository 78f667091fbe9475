#include "tests/cli/cli.h"

namespace tengen {
namespace {

TEST_F(Cli, AnInstalledCopyWorksAndTheExamplesBuildAgainstIt) {
  const std::string cmake = shell_word(TENGEN_CMAKE);
  ASSERT_EQ(run(fmt::format("{} --install {} --prefix \"$PWD/usr\"", cmake,
                            shell_word(TENGEN_BINARY_DIR))),
            0)
      << err();
  EXPECT_EQ(run_json("usr/bin/tengen train tictactoe --generations 1 --init "
                     "usr/share/tengen/nets/tictactoe.safetensors")["generation"],
            1);
  EXPECT_EQ(run("printf 'START 15\\nBEGIN\\n' | usr/bin/pbrain-tengen"), 0);
  EXPECT_EQ(out(), "OK\n7,7\n");

  // The machine's own compiler, which may be older, is the one that users get.
  const std::string compiler =
      std::filesystem::exists("/usr/bin/c++") ? "/usr/bin/c++" : shell_word(TENGEN_COMPILER);
  const auto build = [&](std::string_view example) {
    return run(fmt::format(
        "{0} -G {2} -DCMAKE_MAKE_PROGRAM={3} -S usr/share/tengen/examples/{4} -B {4} "
        "-DCMAKE_PREFIX_PATH=\"$PWD/usr\" -DCMAKE_CXX_COMPILER={1} && {0} --build {4}",
        cmake, compiler, shell_word(TENGEN_GENERATOR), shell_word(TENGEN_MAKE), example));
  };
  ASSERT_EQ(build("own_player"), 0) << out() << err();
  EXPECT_EQ(run("own_player/own_player random"), 0) << err();
  EXPECT_THAT(out(), testing::StartsWith("+20 =0 -0, Elo "));

  ASSERT_EQ(build("hex"), 0) << out() << err();
  EXPECT_EQ(run_json("usr/bin/tengen check --games 20 --game plugin:hex/libhex.so")["games"], 20);
}

}  // namespace
}  // namespace tengen
