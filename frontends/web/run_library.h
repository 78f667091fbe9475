// The runs in one folder, as the browser sees them. Nothing outside that folder can be named, not
// even through a link.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "frontends/web/held_nets.h"
#include "frontends/web/net_library.h"
#include "trainer/storage/run_directory.h"

namespace tengen::web {

// A run, or a generation of one, that is not there is a Refusal.
class RunLibrary final : public NetLibrary {
 public:
  // The folder need not exist yet. It may also be a single run, or a comparison. The runs of a
  // comparison inside it are named COMPARISON/RUN.
  explicit RunLibrary(const std::filesystem::path& folder);

  // With the checkpoints that have files.
  Json list_stored() const;
  // Also with those that were thinned as they played.
  Json list() const override;
  // With each run's newest metrics in place of the lists of its files, and with the comparisons.
  Json overview() const;
  // The result of a comparison's pool, as far as it has been played.
  Json comparison(std::string_view name) const;
  // One run's entry in the list, with the outline of its metrics.
  Json history(std::string_view run) const;
  // Gives the text of an answer piece by piece, for as long as its argument returns true.
  using Pieces = std::function<void(const std::function<bool(std::string_view)>&)>;
  // Those of the generations after `after`.
  Pieces metrics(std::string_view run, int after) const;
  // By all of its rating games so far.
  Json ratings(std::string_view run) const;
  Json games(std::string_view run, int generation) const;
  NetSource net(std::string_view run, std::optional<int> generation) const override;

 private:
  // What is known of a run for as long as its net, config and metrics have these times and sizes.
  struct Summary {
    std::string stamp;
    Json settings;
    Json newest;
    double changed = 0;
    int keep_every = 1;
  };

  Json list_each(const std::vector<std::filesystem::path>& paths,
                 const std::function<Json(const RunDirectory&)>& describe) const;
  Summary summary_of(const RunDirectory& run) const;
  Json entry_of(const RunDirectory& run) const;
  std::vector<std::filesystem::path> run_paths() const;
  std::string name_of(const std::filesystem::path& run) const;
  // The folders of those that have any of these runs.
  std::set<std::filesystem::path> comparisons_of(std::span<const std::filesystem::path> runs) const;
  // The keys `comparison` and `variant`, by the paths of the runs that have them.
  std::map<std::filesystem::path, Json> variants_of(
      std::span<const std::filesystem::path> runs) const;
  RunDirectory find(std::string_view run) const;
  bool is_inside(const std::filesystem::path& path) const;
  std::filesystem::path checked(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  mutable std::mutex lock_;
  mutable std::map<std::filesystem::path, Summary> summaries_;
  mutable HeldNets held_;
};

}  // namespace tengen::web
