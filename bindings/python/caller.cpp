#include "bindings/python/caller.h"

#include <optional>
#include <thread>
#include <utility>

namespace tengen::python {
namespace {

// Python's signal handlers run only when they are asked to.
constexpr std::chrono::milliseconds kTimeBetweenSignalChecks(50);

// Without this, Python would make and free a thread's state for every call, which takes longer than
// most moves of a game.
class KeptThreadState {
 public:
  KeptThreadState() : gil_(PyGILState_Ensure()), state_(PyEval_SaveThread()) {}
  ~KeptThreadState() {
    PyEval_RestoreThread(state_);
    PyGILState_Release(gil_);
  }
  KeptThreadState(const KeptThreadState&) = delete;
  KeptThreadState& operator=(const KeptThreadState&) = delete;

 private:
  PyGILState_STATE gil_;
  PyThreadState* state_;
};

PyGILState_STATE take_gil() {
  if (PyGILState_GetThisThreadState() == nullptr) {
    thread_local const KeptThreadState kept;
  }
  return PyGILState_Ensure();
}

// The GIL guards it.
struct RunningCalls {
  int count = 0;
  std::optional<std::thread::id> exiting_thread;
};

RunningCalls& running_calls() {
  static RunningCalls calls;
  return calls;
}

void check_signals() {
  if (running_calls().exiting_thread.value_or(std::this_thread::get_id()) !=
      std::this_thread::get_id()) {
    PyErr_SetNone(PyExc_SystemExit);
    throw nb::python_error();
  }
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

}  // namespace

WithGil::WithGil() : state_(take_gil()) {}

SharedObject share(nb::object object) {
  return {new nb::object(std::move(object)), [](const nb::object* shared) {
            // The list of games outlives the interpreter.
            if (!nb::is_alive()) return;
            const WithGil gil;
            delete shared;
          }};
}

void Caller::run(const Work& work) {
  std::exception_ptr failure;
  check_signals();
  ++running_calls().count;
  {
    const nb::gil_scoped_release released;
    std::stop_source stop;
    bool has_ended = false;
    const std::jthread worker([&] {
      try {
        work(stop.get_token());
      } catch (...) {
        failure = std::current_exception();
      }
      const std::scoped_lock held(lock_);
      has_ended = true;
      changed_.notify_one();
    });
    serve(has_ended, stop);
  }
  --running_calls().count;
  if (interruption_) failure = std::exchange(interruption_, nullptr);
  if (failure) std::rethrow_exception(failure);
}

void Caller::end_others() {
  // The user's own code may be waiting for something that never comes.
  constexpr int kMostWaits = 100;
  running_calls().exiting_thread = std::this_thread::get_id();
  for (int waits = 0; running_calls().count > 0 && waits < kMostWaits; ++waits) {
    const nb::gil_scoped_release released;
    std::this_thread::sleep_for(kTimeBetweenSignalChecks);
  }
}

void Caller::serve(const bool& has_ended, std::stop_source& stop) {
  while (true) {
    std::unique_lock held(lock_);
    changed_.wait_for(held, kTimeBetweenSignalChecks,
                      [&] { return has_ended || !requests_.empty(); });
    if (has_ended) return;
    std::optional<Request> request;
    if (!requests_.empty()) {
      request.emplace(std::move(requests_.front()));
      requests_.pop_front();
    }
    held.unlock();
    const std::exception_ptr failure = attempt([&] {
      check_signals();
      if (request) request->task();
    });
    // A signal's handler may raise anything, and has nobody else to raise it to.
    if (failure && !request) interruption_ = failure;
    if (interruption_) stop.request_stop();
    if (request) failure ? request->done.set_exception(failure) : request->done.set_value();
  }
}

std::exception_ptr Caller::attempt(const std::function<void()>& task) {
  if (interruption_) return interruption_;
  const WithGil gil;
  try {
    task();
    return nullptr;
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_Exception)) interruption_ = std::current_exception();
    return std::current_exception();
  } catch (...) {
    return std::current_exception();
  }
}

void Caller::call(const std::function<void()>& task) {
  std::unique_lock held(lock_);
  std::future<void> done = requests_.emplace_back(task).done.get_future();
  held.unlock();
  changed_.notify_one();
  done.get();
}

}  // namespace tengen::python
