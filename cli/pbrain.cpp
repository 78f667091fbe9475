// pbrain-tengen: the shipped nets as a Gomocup engine. It takes no arguments and needs no LibTorch.
#include <iostream>

#include "model/line_evaluator.h"
#include "play/protocols.h"

int main() {
  using namespace tengen;
  try {
    Engine engine(parse_player("net"), {[](const Net& net) { return line_evaluators(net); },
                                        Engine::kUsualMilliseconds});
    speak_gomocup(engine, Rules(), std::cin, std::cout);
    return 0;
  } catch (const std::exception& error) {
    std::cout << "ERROR " << error.what() << '\n';
    return 1;
  }
}
