// Tengen's commands inside Python, where they can use the user's game and net.
#include <iostream>
#include <sstream>

#include "bindings/python/bindings.h"
#include "bindings/python/learner.h"
#include "bindings/python/nets.h"
#include "frontends/cli/program.h"
#include "trainer/training.h"

namespace tengen::python {
namespace {

using Arguments = const std::vector<std::string>&;

// Sends the standard streams through Python's for as long as it lives. A notebook then shows a
// dialogue, and Ctrl-C ends the wait for a line.
class PythonStreams final : public std::streambuf {
 public:
  explicit PythonStreams(Caller& caller)
      : caller_(caller), input_(std::cin.rdbuf(this)), output_(std::cout.rdbuf(this)) {}
  ~PythonStreams() override {
    std::cin.rdbuf(input_);
    std::cout.rdbuf(output_);
  }
  PythonStreams(const PythonStreams&) = delete;
  PythonStreams& operator=(const PythonStreams&) = delete;

 private:
  int overflow(int letter) override {
    unwritten_ += traits_type::to_char_type(letter);
    return letter == '\n' ? sync() : 0;
  }
  int sync() override {
    caller_.call([&] {
      nb::print(nb::str(unwritten_.data(), unwritten_.size()), nb::str(""));
      nb::module_::import_("sys").attr("stdout").attr("flush")();
    });
    unwritten_.clear();
    return 0;
  }
  int underflow() override {
    line_.clear();
    caller_.call([&] {
      try {
        line_ = nb::cast<std::string>(nb::builtins()["input"]()) + '\n';
      } catch (const nb::python_error& error) {
        if (!error.matches(PyExc_EOFError)) throw;
      }
    });
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return line_.empty() ? traits_type::eof() : traits_type::to_int_type(line_.front());
  }

  Caller& caller_;
  std::streambuf* input_;
  std::streambuf* output_;
  std::string unwritten_;
  std::string line_;
};

// What the commands get of a `tengen.Net` and of a module's trainer. Either may be None.
class PythonHost {
 public:
  PythonHost(const nb::handle& net, const nb::handle& trainer) {
    if (!net.is_none()) lend(net);
    if (trainer.is_none()) return;
    host.learner = [this, shared = share(nb::borrow(trainer))](const Config& config) {
      return module_learner(shared, caller, config);
    };
  }

  std::shared_ptr<Caller> caller = std::make_shared<Caller>();
  Host host;

 private:
  void lend(const nb::handle& net) {
    LoadedModel model{user_net(net, caller)};
    UserNet identified = *model.net.user;
    identified.weights = tensor_file(net.attr("_identity")());
    model.net.user = std::make_shared<const UserNet>(std::move(identified));
    if (nb::cast<bool>(net.attr("_is_module"))) {
      model.with_weights = [this, shared = share(nb::borrow(net))](const TensorFile& weights) {
        SharedObject function;
        caller->call(
            [&] { function = share(shared->attr("_with_weights")(python_tensors(weights))); });
        return function_evaluators(function, caller);
      };
    }
    loan_.emplace(std::move(model));
  }

  std::optional<ModelLoan> loan_;
};

// The process is the command, with its streams, its signals and its exit status.
int run_as_program(Arguments arguments, const nb::handle& net, const nb::handle& trainer) {
  const PythonHost python(net, trainer);
  int status = 0;
  python.caller->run([&](const std::stop_token& /*stop*/) {
    try {
      status = run_program(arguments, python.host);
    } catch (const nb::python_error&) {
      throw;
    } catch (const std::exception& error) {
      status = report_failure(error);
    }
  });
  return status;
}

void run_as_call(Arguments arguments, const nb::handle& net) {
  PythonHost python(net, nb::none());
  python.caller->run([&](const std::stop_token& stop) {
    const PythonStreams streams(*python.caller);
    python.host.stop = stop;
    run_program(arguments, python.host);
  });
}

// Returns the last metrics, as JSON. `on_saved` gets those that the run opens with and then each
// new generation's, and says whether to train on.
std::string train(Arguments arguments, const nb::handle& trainer, const nb::callable& on_saved,
                  const nb::callable& on_notice) {
  PythonHost python(nb::none(), trainer);
  Caller& caller = *python.caller;
  std::string last;
  caller.run([&](const std::stop_token& interrupted) {
    std::stop_source stop;
    const std::stop_callback relay(interrupted, [&] { stop.request_stop(); });
    python.host.notify = [&](const std::string& notice) {
      caller.call([&] { on_notice(notice); });
    };
    python.host.train = [&](Training& training, double seconds) {
      const auto report = [&](const Metrics& metrics, bool is_new) {
        caller.call([&] {
          if (!nb::cast<bool>(on_saved(to_json(metrics), is_new))) stop.request_stop();
        });
      };
      report(training.metrics(), false);
      training.run(seconds, stop.get_token(), [&](const Metrics& saved) { report(saved, true); });
      last = to_json(training.metrics());
    };
    run_program(arguments, python.host);
  });
  return last;
}

}  // namespace

void bind_commands(nb::module_& module) {
  const auto any = [] { return nb::arg().none(); };
  module.def("run_as_program", &run_as_program, any(), any(), any());
  module.def("run_as_call", &run_as_call, any(), any());
  module.def("train", &train, any(), any(), any(), any());
}

}  // namespace tengen::python
