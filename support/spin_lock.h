// A one-byte lock, for sections far shorter than it takes to put a thread to sleep.
#pragma once

#include <atomic>
#include <thread>

namespace tengen {

class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) {
      // A long wait means that the holder has lost its core.
      for (int spins = 0; held_.load(std::memory_order_relaxed); ++spins) {
        if (spins > kSpinsBeforeYielding) std::this_thread::yield();
      }
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  static constexpr int kSpinsBeforeYielding = 4000;
  std::atomic<bool> held_ = false;
};

}  // namespace tengen
