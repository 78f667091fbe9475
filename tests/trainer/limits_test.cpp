// The limits of docs/formats.md, but for a typed line's and the server's.
#include "game/records/record_file.h"
#include "game/records/renlib.h"
#include "support/files.h"
#include "tests/helpers/helpers.h"
#include "trainer/compare/comparison.h"
#include "trainer/config/config_file.h"
#include "trainer/storage/run_directory.h"

namespace tengen {
namespace {

class SizeLimits : public testing::Test {
 protected:
  // The file is sparse, and takes no room on the disk.
  std::filesystem::path zeros(const std::string& name, std::size_t bytes) const {
    std::filesystem::create_directories((scratch / name).parent_path());
    std::filesystem::resize_file(scratch.write(name, ""), bytes);
    return scratch / name;
  }
  static std::string repeated(std::string_view piece, int times) {
    std::string text;
    for (int time = 0; time < times; ++time) text += piece;
    return text;
  }
  static std::string record_error(const std::string& text) {
    return error_of([&] { parse_records(text, "", {}, [](const Record&) {}); });
  }
  static std::string net_error(const std::string& header) {
    const auto length = std::bit_cast<std::array<char, 8>>(std::uint64_t{header.size()});
    return error_of([&] { decode_net(std::string(length.begin(), length.end()) + header); });
  }

  Scratch scratch;
};

TEST_F(SizeLimits, EachKindOfFileIsRefusedOneByteOverItsOwn) {
  const RunDirectory run(scratch / "");
  using Load = std::function<void(const std::filesystem::path&)>;
  const std::vector<std::tuple<std::string, std::size_t, Load>> kinds = {
      {"a.yaml", 1, read_config},
      {"a.safetensors", 2048, [](const auto& path) { load_net(path); }},
      {"states/000001.safetensors", 2048, load_run_state},
      {"a.games", 1024, load_games},
      {"metrics.jsonl", 1024, [&](const auto&) { run.read_metrics(); }},
      {"ratings/000001.json", 16, [&](const auto&) { run.load_rating(1); }},
      {"comparison.json", 64, [&](const auto&) { load_comparison(run.path()); }},
      {"a.sgf", 256, [](const auto& file) { read_openings(file, {}); }}};
  for (const auto& [name, mebibytes, load] : kinds) {
    const std::function<void()> attempt =
        std::bind_front(load, zeros(name, mebibytes * kMebibyte + 1));
    EXPECT_THAT(error_of(attempt), HasSubstr(fmt::format("limit of {} MiB", mebibytes))) << name;
  }
}

TEST_F(SizeLimits, ALongFileOfTheWrongKindIsRefusedByItsStart) {
  EXPECT_THAT(error_of([] { load_net("/dev/zero"); }), HasSubstr("not a safetensors file"));
  EXPECT_THAT(error_of([] { load_run_state("/dev/zero"); }), HasSubstr("not a safetensors file"));
  EXPECT_THAT(error_of([] { load_games("/dev/zero"); }), HasSubstr("not a file of self-play"));
  EXPECT_THAT(error_of([] { read_openings("/dev/zero", {}); }), HasSubstr("binary"));
}

TEST_F(SizeLimits, ANetsHeaderAndWeights) {
  EXPECT_THAT(net_error("{}" + std::string(kMebibyte - 2, ' ')),
              HasSubstr("not in the tengen-net"));
  EXPECT_THAT(net_error("{}" + std::string(kMebibyte - 1, ' ')), HasSubstr("up to 1 MiB"));
  EXPECT_THAT(net_error(repeated("[", 10) + repeated("]", 10)), HasSubstr("nested too deeply"));
  Net net = random_net({}, {}, 1);
  net.weights[0] = 2e9F;
  EXPECT_NE(error_of([&] { decode_net(encode_net(net)); }), "no error");
}

TEST_F(SizeLimits, UnpackedGames) {
  // A zstd frame's header, which states 2^30 + 1 bytes.
  const std::string frame("\x28\xB5\x2F\xFD\x80\x00\x01\x00\x00\x40\x01\x00\x00", 13);
  EXPECT_THAT(error_of([&] { decode_games(frame); }), HasSubstr("up to 1 GiB"));
}

TEST_F(SizeLimits, WithinARecord) {
  const auto check = [](int limit, const std::function<std::string(int)>& text) {
    EXPECT_EQ(record_error(text(limit)), "no error");
    EXPECT_THAT(record_error(text(limit + 1)), HasSubstr(fmt::format("limit of {}", limit)));
  };
  check(10'000, [](int depth) { return repeated("(;", depth) + repeated(")", depth); });
  check(100'000, [](int values) { return "(;XX" + repeated("[]", values) + ")"; });
  check(10'000, [](int lines) { return "Piskvorky 15x15\n" + repeated("0\n", lines - 1); });
  check(10'000, [](int depth) {
    return std::string(kRenLibMark) + std::string(12, '\0') + "\x78\xC0" +
           repeated("\x01\x80", depth - 1) + repeated("\x02\x40", depth);
  });
  for (const auto& [start, end] :
       {std::pair("{[C5]", "}"),
        {"[Black \"", "\"]"},
        {"<database><games><game><move>h8", "</move></game></games></database>"}}) {
    EXPECT_THAT(record_error(start + repeated(" ", 65'536) + end), HasSubstr("limit of 65536"));
  }
  EXPECT_THAT(record_error(repeated("<", 12'000'001)), HasSubstr("limit of 12000000"));
  check(65'536, [](int bytes) { return "h8" + repeated(" ", bytes - 4) + "i9"; });
}

TEST_F(SizeLimits, ALibraryOverTheLimitIsRefusedBeforeItIsBuilt) {
  // Each leaf counts three times, with its two marks.
  const auto library = [](int leaves) {
    return std::string(kRenLibMark) + std::string(14, '\0') + repeated("\x78\xD4", leaves - 1) +
           "\x78\x54";
  };
  static_assert(Tree::kMostParts > 2 * 11'000'000);
  EXPECT_THAT(record_error(library(Tree::kMostParts / 3)), HasSubstr("limit of 30000000"));
}

TEST_F(SizeLimits, Openings) {
  EXPECT_EQ(read_openings(scratch.write("a.txt", repeated("h8\n", 50'000)), {}).size(), 50'000U);
  EXPECT_THAT(
      error_of([&] { read_openings(scratch.write("a.txt", repeated("h8\n", 50'001)), {}); }),
      HasSubstr("limit of 50000"));
}

}  // namespace
}  // namespace tengen
