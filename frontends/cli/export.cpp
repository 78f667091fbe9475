#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "model/onnx/onnx.h"
#include "model/user_net.h"
#include "support/platform/durable_files.h"
#include "support/text.h"

namespace tengen {
namespace {

struct ExportOptions : CommonOptions {
  std::optional<std::string> net;
  std::optional<std::string> out;

  explicit ExportOptions(CommandLine& line) {
    Flags(line, *this)
        .text("net", net, "", "A .safetensors file, a run's directory, or net")
        .text("out", out, "", "The .onnx file to write")
        .shared({Shared::Game, Shared::Json})
        .parse({"runs/gomoku gomoku.onnx", "net renju.onnx --game renju"});
  }
};

}  // namespace

int run_export(CommandLine& line) {
  const ExportOptions options(line);
  if (!options.net || !options.out)
    throw InputError("export needs NET and OUT, as in: export runs/gomoku gomoku.onnx");
  const std::filesystem::path out = *options.out;
  if (extension_of(out) != ".onnx")
    throw InputError("{}: the name must end in .onnx", out.string());
  check_writable(out);
  const PlayerSpec spec = parse_player(*options.net);
  const Rules rules = choose_rules(options, {&spec, 1});
  if (spec.net) at_place(*options.net, [&] { refuse_user_net(*spec.net); });
  const Net net = net_named(spec, rules);
  save_file(out, encode_onnx(net, rules), notify);
  if (options.json) {
    print_json({{"file", out.string()}, {"game", to_string(rules)}, {"net", to_string(net.shape)}});
  } else {
    std::cerr << fmt::format("Wrote {} for {} to {}.\n", to_string(net.shape), to_string(rules),
                             out.string());
  }
  return 0;
}

}  // namespace tengen
