#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/web/server.h"
#include "support/error.h"

namespace tengen {
namespace {

constexpr int kDefaultPort = 8015;

struct ServeOptions : CommonOptions {
  std::string runs = "runs";
  std::string interface = "127.0.0.1";
  int port = kDefaultPort;

  explicit ServeOptions(CommandLine& line) {
    Flags(line, *this)
        .text("--runs", runs, "DIR", "Show the runs in this directory (default: runs)")
        .number("--port", port, 0, 65535,
                "Listen on this port; 0 takes any free one (default: 8015)")
        .text("--host", interface, "ADDRESS",
              "Listen on this address (default: 127.0.0.1, which only this machine can reach)")
        .text("--game", game, "GAME",
              "Open the page with this game; plugin:PATH adds a game of your own")
        .shared({Shared::Threads, Shared::Json, Shared::Device, Shared::Model})
        .parse({"", "--runs experiments --port 9000"});
  }
};

}  // namespace

int run_serve(CommandLine& line) {
  const ServeOptions options(line);
  const std::stop_token stop = options.host.stop_token();
  if (std::filesystem::exists(options.runs) && !std::filesystem::is_directory(options.runs))
    throw InputError("--runs {} is not a directory", options.runs);
  web::ServerSettings settings{options.runs, options.interface, options.port, options.threads};
  if (options.game) settings.game = to_string(parse_rules(*options.game));
  web::serve(settings, player_context(options, 0), stop, [&](const std::string& address) {
    if (options.json) {
      print_json({{"url", address}});
    } else {
      std::cout << "Tengen is at " << address << '\n';
    }
    std::cout.flush();
    std::cerr << "Open that address in a browser. Ctrl-C stops the server.\n";
    if (options.port != kDefaultPort) {
      std::cerr << fmt::format(
          "A browser stores games by address and port, so games stored on the default port, {}, or "
          "on any other are not listed here.{}\n",
          kDefaultPort,
          options.port == 0 ? " The next --port 0 will not find this port's games either." : "");
    }
  });
  return 0;
}

}  // namespace tengen
