#include "trainer/compare/curves.h"

#include "trainer/compare/comparison.h"
#include "trainer/storage/recovery.h"

namespace tengen {

Losses Curves::heads() const {
  Metrics all;
  for (const RunCurves& run : runs) {
    for (const Metrics& line : run.history) {
      for (const HeadLoss& entry : line.losses) {
        if (!all.loss_of(entry.head)) all.losses.push_back(entry);
      }
    }
  }
  return all.losses;
}

Curves load_curves(const std::filesystem::path& folder, const Notify& notify) {
  namespace fs = std::filesystem;
  Curves curves{folder.string()};
  const auto add_run = [&](const std::string& name, const RunDirectory& directory) {
    // A comparison's run may not have begun.
    if (!fs::exists(directory.latest_net())) return;
    // Another learner's checkpoint need not be a net file.
    if (damage_in([&] { curves.game = load_net(directory.path(), UserNets::Accepted).rules; }))
      curves.game = directory.load_config().game;
    std::vector<Metrics> history = directory.load_metrics();
    RatingCurve curve(rating_results(directory, notify));
    curve.add_history(history);
    curves.runs.push_back(
        {name, curves.variants.size(), std::move(history), std::move(curve.points)});
  };
  if (fs::is_directory(folder) && fs::exists(comparison_file(folder))) {
    for (const Variant& variant : load_comparison(folder).variants) {
      for (const std::string& run : variant.runs) add_run(run, RunDirectory(folder / run));
      curves.variants.push_back(variant.label());
    }
  } else if (fs::is_directory(folder)) {
    add_run(curves.name, RunDirectory(folder));
  }
  if (curves.runs.empty())
    throw InputError("{} has no curves: it must be the folder of a run or a comparison",
                     folder.string());
  return curves;
}

}  // namespace tengen
