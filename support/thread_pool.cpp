#include "support/thread_pool.h"

#include <utility>

namespace tengen {

ThreadPool::ThreadPool(int count) {
  for (int worker = 1; worker < count; ++worker) {
    threads_.emplace_back([this, worker](const std::stop_token& stop) {
      std::unique_lock held(lock_);
      for (std::int64_t done = 0; begun_.wait(held, stop, [&] { return jobs_begun_ > done; });
           ++done) {
        work(worker, held);
      }
    });
  }
}

void ThreadPool::run(const std::function<void(int)>& job) {
  std::unique_lock held(lock_);
  job_ = &job;
  ++jobs_begun_;
  busy_ = workers();
  begun_.notify_all();
  work(0, held);
  ended_.wait(held, [&] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::work(int worker, std::unique_lock<std::mutex>& held) {
  held.unlock();
  std::exception_ptr failure;
  try {
    (*job_)(worker);
  } catch (...) {
    failure = std::current_exception();
  }
  held.lock();
  if (!failure_) failure_ = failure;
  if (--busy_ == 0) ended_.notify_one();
}

}  // namespace tengen
