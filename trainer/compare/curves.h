// The learning curves of a run, or of all the runs of a comparison: as a picture and as a table.
#pragma once

#include <filesystem>

#include "support/notify.h"
#include "trainer/ratings/rating_curve.h"

namespace tengen {

struct RunCurves {
  std::string name;
  // Its place among the variants.
  std::size_t variant = 0;
  std::vector<Metrics> history{};
  // By the latest fit.
  std::vector<CurvePoint> ratings{};
};

struct Curves {
  std::string name;
  Rules game{};
  // Their labels. A lone run has none.
  std::vector<std::string> variants{};
  std::vector<RunCurves> runs{};
};

// A folder that is neither a run nor a comparison is an InputError.
Curves load_curves(const std::filesystem::path& folder, const Notify& notify);

// An SVG picture.
std::string curves_chart(const Curves& curves);
// CSV, with a row for each generation of each run.
std::string curves_table(const Curves& curves);

}  // namespace tengen
