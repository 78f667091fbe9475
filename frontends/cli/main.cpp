#include <iostream>
#include <sstream>

#include "frontends/cli/command_line.h"
#include "game/plugin/plugin.h"
#include "support/error.h"
#include "support/platform/signals.h"
#include "support/platform/surroundings.h"
#include "support/text.h"

int main(int argc, char** argv) {
  tengen::keep_freed_memory();
  tengen::outlive_file_size_limit();
  try {
    const tengen::Options options = tengen::parse_options(argc, argv);
    if (options.game && tengen::is_plugin(*options.game)) tengen::load_plugin(*options.game);
    const int status = options.command != nullptr ? options.command(options) : 0;
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const tengen::InputError& error) {
    std::istringstream message(std::string("tengen: ") + error.what());
    for (std::string line; std::getline(message, line);)
      std::cerr << tengen::printable(line) << '\n';
    return 2;
  } catch (const std::exception& error) {
    // LibTorch's messages go on with a stack trace.
    const std::string_view message = error.what();
    std::cerr << "tengen: " << message.substr(0, message.find('\n')) << '\n';
    return 1;
  }
}
