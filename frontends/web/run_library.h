// Reads the runs in one folder for the page. No request can name anything outside that folder, not
// even through a symbolic link.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "frontends/web/held_nets.h"
#include "frontends/web/net_library.h"
#include "frontends/web/requests.h"
#include "trainer/storage/run_directory.h"

namespace tengen::web {

// A run or a generation that does not exist is a Refusal.
class RunLibrary final : public NetLibrary {
 public:
  // The folder need not exist yet. It may also be a single run, or a comparison. The runs of a
  // comparison inside it are named COMPARISON/RUN.
  explicit RunLibrary(const std::filesystem::path& folder);

  // Unlike `list_stored`, this includes the deleted checkpoints that are still held open.
  Json list() const override;
  NetSource net(std::string_view run, std::optional<int> generation) const override;

  // These answer the routes of docs/routes.md; `list_stored` answers `runs`.
  Json list_stored(const Json& query) const;
  Json overview(const Json& query) const;
  Json comparison(const Json& query) const;
  Json history(const Json& query) const;
  TextStream metrics(const Json& query) const;
  Json ratings(const Json& query) const;
  Json games(const Json& query) const;

 private:
  // A run's cached summary. It is valid while the net, config and metrics keep their times and
  // sizes.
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
  // Returns the folders of the comparisons that have any of these runs.
  std::set<std::filesystem::path> comparisons_of(std::span<const std::filesystem::path> runs) const;
  // Maps each run of a comparison to its JSON keys `comparison` and `variant`.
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
