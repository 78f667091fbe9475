#include <iostream>

#include "arena/players/ladder.h"
#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/cli/record_input.h"
#include "game/notation.h"
#include "model/user_net.h"
#include "support/platform/durable_files.h"
#include "support/status_lines.h"
#include "support/text.h"
#include "trainer/compare/curves.h"
#include "trainer/ratings/rating_curve.h"
#include "trainer/storage/recovery.h"

namespace tengen {
namespace {

struct ShowOptions : RecordOptions {
  std::optional<std::string> chart;

  explicit ShowOptions(CommandLine& line) {
    Flags(line, *this)
        .position(*this, "A game record, a net or a run's directory")
        .text("--chart", chart, "FILE",
              "Draw the learning curves of a run or a comparison in this .svg file")
        .shared({Shared::Game, Shared::Json})
        .parse({"--moves h8i9j10", "game.psq --game renju", "runs/gomoku",
                "runs/gomoku --chart curves.svg"});
  }
};

void print_record(const Record& record) {
  const Position position = record.last_position();
  std::string heading =
      position.rules().has_mechanics()
          ? fmt::format("{}, {} moves", to_string(position.rules()), record.move_count)
          : fmt::format("{}, {} stones", to_string(position.rules()), position.stone_count());
  for (const Color color : kColors) {
    if (const std::string name = record.fact('P' + color_letter(color)); !name.empty())
      heading += fmt::format(". {}: {}", to_string(color), printable(name));
  }
  std::cout << heading << '\n' << draw_board(position) << describe_state(position) << '\n';
  constexpr std::array kResults = {"", "Black won", "White won", "it was drawn"};
  if (record.result() != position.result())
    std::cout << fmt::format("The record says that {}.\n",
                             kResults[static_cast<int>(record.result())]);
  std::cout << '\n';
}

void draw_curves(const std::filesystem::path& folder, const std::filesystem::path& chart) {
  if (extension_of(chart) != ".svg")
    throw InputError("--chart: {} must be an .svg file", quote(chart.string()));
  const Curves curves = load_curves(folder, notify);
  check_writable(chart);
  save_file(chart, curves_chart(curves), notify);
}

void describe_net_or_run(const std::filesystem::path& path, Json& json, std::string& text) {
  const Net net = load_net(path, UserNets::Accepted);
  const auto parameters =
      net.user ? net.user->parameters : static_cast<std::int64_t>(net.plan.layout.trained_size);
  json = {{"game", to_string(net.rules)}, {"width", net.rules.width},
          {"height", net.rules.height},   {"kind", net.user ? "user" : name_of(net.shape.kind)},
          {"parameters", parameters},     {"generation", net.generation}};
  if (net.user) {
    json["model"] = net.user->name;
  } else {
    for (const ShapeSize& size : sizes_of(net.shape.kind))
      json[std::string(size.name)] = net.shape.*size.member;
  }
  if (net.samples) json["samples"] = *net.samples;
  text = fmt::format("A net for {}: {}, {} parameters, generation {}.\n", to_string(net.rules),
                     describe(net), parameters, net.generation);
  const std::vector<Metrics> history = std::filesystem::is_directory(path)
                                           ? RunDirectory(path).load_metrics()
                                           : std::vector<Metrics>();
  if (!history.empty()) {
    const Metrics& last = history.back();
    json["metrics"] = Json::parse(to_json(last));
    text += fmt::format("Its run has played {} games in {}. Loss: {}.\n", last.games,
                        format_duration(last.seconds), losses_text(last, ", "));
    RatingCurve curve(rating_results(RunDirectory(path), notify));
    curve.add_history(history);
    json["ratings"] = curve_json(curve.points);
    for (const auto& lines : {curve_verdict(curve), curve_table(curve.points)}) {
      for (const std::string& line : lines) text += line + '\n';
    }
    if (const auto caveat = ladder_caveat(net.rules); caveat && !curve.points.empty())
      text += *caveat + '\n';
  }
}

void show_stored(const std::filesystem::path& path, const ShowOptions& options) {
  Json json;
  std::string text;
  if (options.chart) draw_curves(path, *options.chart);
  if (!options.chart || std::filesystem::exists(RunDirectory(path).latest_net()))
    describe_net_or_run(path, json, text);
  if (options.chart) {
    json["chart"] = *options.chart;
    text += fmt::format("The chart:   {}\n", printable(*options.chart));
  }
  options.json ? print_json(json) : void(std::cout << text);
}

}  // namespace

int run_show(CommandLine& line) {
  const ShowOptions options(line);
  const std::filesystem::path path = options.file.value_or("");
  if (options.chart && (options.moves || !options.file))
    throw InputError(
        "--chart needs a run or a comparison, as in: show runs/gomoku --chart curves.svg");
  if (options.chart || (!options.moves && (std::filesystem::is_directory(path) ||
                                           extension_of(path) == ".safetensors"))) {
    show_stored(path, options);
  } else {
    for_each_input(options, {}, [&](const Record& record) {
      options.json ? print_json(record_json(record)) : print_record(record);
    });
  }
  return 0;
}

}  // namespace tengen
