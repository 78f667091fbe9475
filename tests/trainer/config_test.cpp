#include "tests/helpers/helpers.h"
#include "trainer/config/config_file.h"
#include "trainer/config/settings.h"

namespace tengen {
namespace {

Config parse(const std::string& yaml) {
  Config config;
  apply_config(config, {"my", "my.yaml", yaml});
  return config;
}

TEST(Config, EveryPresetLoadsAndGomokusIsTheDefault) {
  for (const std::string& name : preset_names())
    EXPECT_EQ(error_of([&] { parse(find_config(name).yaml); }), "no error");
  EXPECT_EQ(to_yaml(parse(find_config("gomoku").yaml)), to_yaml({}));
}

TEST(Config, WhatIsWrittenReadsBackTheSame) {
  const Config config = parse(
      "game: mnk:6x5x4\nseed: 18446744073709551615\nlearner: {rate: 1.2345e-5}\nsearch.root: puct");
  EXPECT_EQ(config.learner.rate, 1.2345e-5F);
  EXPECT_EQ(config.selfplay.search.root, RootPolicy::Dirichlet);
  EXPECT_EQ(to_yaml(parse(to_yaml(config))), to_yaml(config));
}

TEST(Config, ReadsTheSameHoweverItWasSaved) {
  for (const char* const yaml : {"\xEF\xBB\xBFnet:\r\n  kind: resnet\r\n\r\n",
                                 "net:\r  kind: resnet\r", "---\nNet:\n  Kind: 'ResNet' # x"}) {
    EXPECT_EQ(parse(yaml).net.kind, NetKind::Resnet) << yaml;
  }
}

TEST(Config, AMistakeGetsItsFileLineAndRemedy) {
  const auto error = [](const std::string& yaml) { return error_of([&] { parse(yaml); }); };
  EXPECT_EQ(error("seed: 1\nnet:\n  chanels: 16"),
            "my.yaml:3: unknown key 'net.chanels'; the nearest valid key is 'net.channels'");
  EXPECT_THAT(error("serch:\n  root: puct"), HasSubstr("'search.root'"));
  EXPECT_THAT(error("channels: 16"), HasSubstr("'net.channels'"));
  EXPECT_EQ(error("\nlearner:\n  batch: 0"),
            "my.yaml:3: learner.batch: '0' is not a whole number from 2 to 65536");
  EXPECT_THAT(error("seed: 1\nseed: 2"), HasSubstr("my.yaml:2: 'seed' is given twice"));
  EXPECT_THAT(error("net: lines"), HasSubstr("my.yaml:1"));
  EXPECT_THAT(error("seed: [1"), HasSubstr("not valid YAML"));
  EXPECT_THAT(error("{seed: 1}\n,"), HasSubstr("my.yaml:2: not valid YAML: a comma"));
  EXPECT_THAT(error("seed: " + std::string(100'000, '[')), HasSubstr("the limit of 32"));
  EXPECT_THAT(error("seed: 1\nnet:\n\tlayers: 2"), HasSubstr("not tabs"));
  EXPECT_THAT(error("seed:\u00A01\ngenerations: 2"), HasSubstr("no-break space"));
  EXPECT_THAT(error("net: &loop {net: *loop}"), HasSubstr("unknown key"));
  EXPECT_THAT(error("\nnet.channels: 20"), HasSubstr("my.yaml:2: net.channels is 20, but"));
  EXPECT_THAT(error("format_version: 2"), HasSubstr("newer"));
}

Config load(const std::filesystem::path& file) {
  Config config;
  apply_config(config, find_config(file.string()));
  return config;
}

TEST(Config, ABaseComesFirstAndIsAPresetOrAFileBesideIt) {
  const Scratch scratch;
  scratch.write("base.yaml", "seed: 7\ngenerations: 8\nbase: Connect6-Strong");
  Config expected = load("gomoku-strong");
  for (const char* const change :
       {"game=connect6", "selfplay.max_stones=160", "seed=7", "generations=9"})
    apply_assignment(expected, change);
  EXPECT_EQ(to_yaml(load(scratch.write("my.yaml", "generations: 9\nBase: base.yaml"))),
            to_yaml(expected));
  EXPECT_THAT(keys_in(find_config(scratch / "my.yaml")),
              ElementsAre("base", "generations", "seed"));
  std::filesystem::create_directory(scratch / "links");
  std::filesystem::create_symlink("../my.yaml", scratch / "links/my.yaml");
  EXPECT_EQ(to_yaml(load(scratch / "links/my.yaml")), to_yaml(expected));
}

TEST(Config, AMissingBaseOrACycleIsRefusedWithItsLine) {
  const Scratch scratch;
  const auto error = [&](const std::string& yaml) {
    return error_of([&] { load(scratch.write("a.yaml", yaml)); });
  };
  scratch.write("b.yaml", "base: ./a.yaml");
  EXPECT_THAT(error("\nbase: b.yaml"),
              testing::ContainsRegex("a.yaml:2: base: .*b.yaml:1: base: the bases form a cycle"));
  EXPECT_THAT(error("base: c.yaml"),
              testing::ContainsRegex("a.yaml:1: base: .* is neither a file"));
  EXPECT_THAT(error("base: ."), HasSubstr("are in ./config.yaml"));
  EXPECT_THAT(error("base: [gomoku, renju]"), HasSubstr("one preset or file"));
  EXPECT_THAT(error("base: gomoku\nbase: renju"), HasSubstr("given twice"));
  // Stored settings cannot make the program read a file.
  EXPECT_THAT(error_of([&] { parse("base: " + scratch.write("d.yaml", "seed: 2").string()); }),
              HasSubstr("is not a preset"));
}

TEST(Config, TheReferencePageListsEverySettingAsItIs) {
  EXPECT_THAT(contents(TENGEN_SOURCE_DIR "/docs/settings.md"), HasSubstr(settings_reference()))
      << "paste the output of 'tengen settings' into it";
}

}  // namespace
}  // namespace tengen
