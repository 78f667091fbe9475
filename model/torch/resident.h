// A net that learns with its weights and moments kept on a device, so that between the first step
// and the last only samples travel. It moves them as the trainer's optimizer does on the cores.
#pragma once

#include <functional>
#include <memory>

#include "model/step.h"
#include "model/torch/backend.h"

namespace tengen {

class ResidentNet {
 public:
  // What it begins with, and `finish` brings up to date. They must outlive it.
  struct Home {
    Net& current;
    Net& average;
    std::span<float> first_moment;
    std::span<float> second_moment;
  };

  // It has AdamW and Muon, but no SOAP.
  static bool suits(const Layout& layout);

  ResidentNet(const Home& home, const Device& device);
  ~ResidentNet();

  // For the next `move`. There may be no samples.
  void find_gradient(std::span<const Sample> samples);
  // Copies the gradient to `room`, calls `change`, and takes it back from there.
  void exchange_gradient(std::span<float> room, const std::function<void()>& change);
  void move(const Step& step);

  // Returns the summed losses of all the samples.
  Losses finish();

 private:
  struct Tensors;

  Home home_;
  Precision precision_;
  std::unique_ptr<Tensors> on_device_;
};

}  // namespace tengen
