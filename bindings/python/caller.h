// How Tengen's threads and Python's take turns.
#pragma once

#include <nanobind/nanobind.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <stop_token>

namespace tengen::python {

namespace nb = nanobind;

// Holds the GIL, on any thread.
class WithGil {
 public:
  WithGil();
  ~WithGil() { PyGILState_Release(state_); }
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;

 private:
  PyGILState_STATE state_;
};

// A Python object that may be copied and dropped without the GIL.
using SharedObject = std::shared_ptr<const nb::object>;
SharedObject share(nb::object object);

// The Python thread that waits for one of Tengen's long calls. Meanwhile it runs the user's net and
// callbacks, so that those have its debugger, its contexts such as `torch.autocast`, and Ctrl-C.
class Caller {
 public:
  using Work = std::function<void(const std::stop_token&)>;

  // Call it with the GIL. It does the work on another thread, and throws what that throws. Ctrl-C
  // requests the stop, and is thrown once the work has ended.
  void run(const Work& work);

  // Call it from the work's threads. It waits until the caller has done the task with the GIL, and
  // throws what that throws.
  void call(const std::function<void()>& task);

  // Ends the calls of all other threads with SystemExit, and waits for them. Their work could not
  // take the GIL once the interpreter has begun to shut down.
  static void end_others();

 private:
  struct Request {
    const std::function<void()>& task;
    std::promise<void> done{};
  };

  void serve(const bool& has_ended, std::stop_source& stop);
  // Returns what the task has thrown.
  std::exception_ptr attempt(const std::function<void()>& task);

  std::mutex lock_;
  std::condition_variable changed_;
  std::deque<Request> requests_;
  // An exception such as KeyboardInterrupt, after which no task is done.
  std::exception_ptr interruption_;
};

}  // namespace tengen::python
