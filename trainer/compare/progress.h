// The progress lines that the terminal shows while a comparison's runs train. Any thread may
// report.
#pragma once

#include <map>
#include <mutex>

#include "support/status_lines.h"
#include "support/stopwatch.h"
#include "trainer/storage/metrics.h"

namespace tengen {

class RunsProgress {
 public:
  // `done` has each run's share, from 0 to 1, that was done before.
  explicit RunsProgress(std::map<std::string, double> done);
  RunsProgress(const RunsProgress&) = delete;
  RunsProgress& operator=(const RunsProgress&) = delete;
  ~RunsProgress() { status_.redraw({}); }

  void show(const std::string& run, const Metrics& metrics, double done);
  void print(const std::string& line);

 private:
  double done_in_all() const;

  std::mutex lock_;
  StatusLines status_;
  Stopwatch clock_;
  std::map<std::string, double> done_;
  double done_before_;
  // A line for each run that is training.
  std::map<std::string, std::string> active_;
};

}  // namespace tengen
