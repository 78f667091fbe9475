#include <iostream>

#include "frontends/cli/commands.h"
#include "frontends/cli/common.h"
#include "frontends/web/server.h"
#include "support/error.h"
#include "support/platform/signals.h"

namespace tengen {

int run_serve(const Options& options) {
  const std::stop_token stop = stop_on_interrupt();
  if (std::filesystem::exists(options.runs) && !std::filesystem::is_directory(options.runs))
    throw InputError("--runs {} is not a directory", options.runs);
  web::ServerSettings settings{options.runs, options.host, options.port, options.threads};
  if (options.game) settings.game = to_string(parse_rules(*options.game));
  web::serve(settings, player_context(options, 0), stop, [&](const std::string& address) {
    if (options.json) {
      print_json({{"url", address}});
    } else {
      std::cout << "Tengen is at " << address << '\n';
    }
    std::cout.flush();
    std::cerr << "Open that address in a browser. Ctrl-C stops the server.\n";
    if (const int usual = Options().port; options.port != usual) {
      std::cerr << fmt::format(
          "A browser stores games by address and port, so those that it kept on the usual port, "
          "{}, "
          "or on any other, are not listed here.{}\n",
          usual, options.port == 0 ? " The next --port 0 will not find this one's either." : "");
    }
  });
  return 0;
}

}  // namespace tengen
