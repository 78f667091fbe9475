#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/record_input.h"
#include "game/records/record_writer.h"
#include "selfplay/npz.h"
#include "support/platform/durable_files.h"
#include "support/text.h"
#include "trainer/compare/curves.h"
#include "trainer/storage/run_directory.h"

namespace tengen {
namespace {

struct ConvertOptions : RecordOptions {
  std::optional<std::string> out;

  explicit ConvertOptions(CommandLine& line) {
    Flags(line, *this)
        .text("in", file, "", "A record file, a run's directory, or one of its .games files")
        .text("out", out, "", "The file to write; its extension chooses the format")
        .text("--encoding", encoding, "NAME",
              "Read the record's text in this encoding, such as CP1251 or Shift_JIS, if it states "
              "none or a wrong one; a .lib is also written in it")
        .shared({Shared::Game, Shared::Json})
        .parse({"game.psq game.sgf --game renju", "runs/gomoku selfplay.txt",
                "runs/gomoku positions.npz", "runs/gomoku metrics.csv"});
  }
};

void convert_to_arrays(const std::filesystem::path& in, const std::filesystem::path& out,
                       bool as_json) {
  const std::vector<std::filesystem::path> files = selfplay_files(in);
  if (files.empty())
    throw InputError("{} has no training targets; .npz is for a run or a .games file", in.string());
  check_writable(out);
  const RunDirectory run(files.front().parent_path() / "..");
  const Config config = std::filesystem::exists(run.config_file()) ? run.load_config() : Config();
  std::int64_t positions = 0;
  save_file_by(out, notify, [&](const std::filesystem::path& scratch) {
    positions = write_npz(scratch, files, config.replay.result_weight);
  });
  if (as_json) return print_json({{"positions", positions}, {"files", {out.string()}}});
  std::cerr << fmt::format("Wrote {} positions to {}.\n", positions, out.string());
}

void convert_to_table(const std::filesystem::path& in, const std::filesystem::path& out,
                      bool as_json) {
  const Curves curves = load_curves(in, notify);
  check_writable(out);
  save_file(out, curves_table(curves), notify);
  std::size_t rows = 0;
  for (const RunCurves& run : curves.runs) rows += run.history.size();
  if (as_json) return print_json({{"rows", rows}, {"files", {out.string()}}});
  std::cerr << fmt::format("Wrote {} generation{} to {}.\n", rows, rows == 1 ? "" : "s",
                           out.string());
}

}  // namespace

int run_convert(CommandLine& line) {
  const ConvertOptions options(line);
  if (!options.file || !options.out)
    throw InputError("convert needs IN and OUT, as in: convert game.psq game.sgf");
  const std::string extension = extension_of(*options.out);
  if (extension == ".csv" || extension == ".npz") {
    (extension == ".csv" ? convert_to_table : convert_to_arrays)(*options.file, *options.out,
                                                                 options.json);
    return 0;
  }
  RecordWriter writer(*options.out, options.encoding);
  for_each_input(options, {}, [&](const Record& record) { writer.add(record); });
  const std::vector<std::filesystem::path> files = writer.write(notify);
  if (options.json) {
    print_json({{"games", writer.size()},
                {"files", std::vector<std::string>(files.begin(), files.end())}});
  } else if (!files.empty()) {
    std::cerr << fmt::format("Wrote {} {} to {}{}.\n", writer.size(),
                             writer.size() == 1 ? "game" : "games", files.front().string(),
                             files.size() > 1 ? " and the files numbered after it" : "");
  }
  return 0;
}

}  // namespace tengen
