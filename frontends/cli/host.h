// What a program that runs the commands inside itself provides for them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "support/notify.h"
#include "support/platform/signals.h"

namespace tengen {

struct Config;
class Learner;
class Training;

struct Host {
  // With this, `train`, `play` and `serve` leave the process's signals alone.
  std::optional<std::stop_token> stop{};
  // Makes the learner of the user's model, which `train` takes in place of a net of ours.
  std::function<std::shared_ptr<Learner>(const Config&)> learner{};
  // With these two, `train` only opens the run, and prints nothing. The first gets the run, and the
  // seconds that it may train for.
  std::function<void(Training&, double)> train{};
  Notify notify{};

  std::stop_token stop_token() const { return stop ? *stop : stop_on_interrupt(); }
};

}  // namespace tengen
