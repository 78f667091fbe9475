// A pool of persistent threads for many short jobs. Libraries keep caches for each thread, which
// new threads would have to fill again.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tengen {

class ThreadPool {
 public:
  // The caller of `run` is one of the `workers`.
  explicit ThreadPool(int workers);

  // Calls `job(worker)` on all the workers at once, waits, and rethrows the first exception.
  void run(const std::function<void(int)>& job);

 private:
  void work(int worker, std::unique_lock<std::mutex>& held);

  std::mutex lock_;
  std::condition_variable_any begun_;
  std::condition_variable ended_;
  const std::function<void(int)>* job_ = nullptr;
  std::int64_t jobs_begun_ = 0;
  std::size_t busy_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace tengen
