// A pool of persistent threads for many short jobs. Libraries keep caches for each thread, which
// new threads would have to fill again.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace tengen {

// One of `parts` nearly equal parts. It is empty for a `part` past the last.
template <class Item>
std::span<Item> part_of(std::span<Item> items, std::size_t part, std::size_t parts) {
  const auto edge = [&](std::size_t at) { return items.size() * std::min(at, parts) / parts; };
  return items.subspan(edge(part), edge(part + 1) - edge(part));
}

class ThreadPool {
 public:
  // The caller of `run` is one of the `count` workers.
  explicit ThreadPool(int count);

  std::size_t workers() const { return threads_.size() + 1; }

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
