// The learning curves of a run, or of all the runs of a comparison: as a picture and as a table.
#pragma once

#include <filesystem>

#include "support/notify.h"
#include "trainer/ratings/rating_curve.h"

namespace tengen {

struct RunCurves {
  std::string name;
  // The index of the run's variant.
  std::size_t variant = 0;
  std::vector<Metrics> history{};
  // The ratings are those of the latest fit.
  std::vector<CurvePoint> ratings{};
};

struct Curves {
  std::string name;
  Rules game{};
  // The variants' labels. A single run has none.
  std::vector<std::string> variants{};
  std::vector<RunCurves> runs{};

  // The heads that any run has a loss for, in order of appearance after policy and value.
  Losses heads() const;
};

// A folder that is neither a run nor a comparison is an InputError.
Curves load_curves(const std::filesystem::path& folder, const Notify& notify);

// Returns an SVG picture.
std::string curves_chart(const Curves& curves);
// Returns CSV, with a row for each generation of each run.
std::string curves_table(const Curves& curves);

}  // namespace tengen
