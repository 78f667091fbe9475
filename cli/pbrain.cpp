// pbrain-tengen: the shipped nets as a Gomocup engine. It takes no arguments and needs no LibTorch.
#include <iostream>

#include "play/protocols.h"

int main() {
  using namespace tengen;
  try {
    Engine engine(parse_player("net"), {.default_milliseconds = Engine::kUsualMilliseconds});
    speak_gomocup(engine, Rules(), std::cin, std::cout);
    return 0;
  } catch (const std::exception& error) {
    std::cout << "ERROR " << error.what() << '\n';
    return 1;
  }
}
