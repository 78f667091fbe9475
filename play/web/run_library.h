// The runs in one folder, as the browser sees them. Nothing outside that folder can be named, not
// even through a link.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "play/json.h"
#include "trainer/run_directory.h"

namespace tengen::web {

// A run, or a generation of one, that is not there is a Refusal.
class RunLibrary {
 public:
  // The folder need not exist yet. It may also be a single run, or a comparison. The runs of a
  // comparison inside it are named COMPARISON/RUN.
  explicit RunLibrary(const std::filesystem::path& folder);

  Json list() const;
  // Those of the generations after `after`.
  Json metrics(std::string_view run, int after) const;
  // By all of its rating games so far.
  Json ratings(std::string_view run) const;
  Json games(std::string_view run, int generation) const;
  // The newest, unless a generation is given.
  std::filesystem::path net_file(std::string_view run, std::optional<int> generation) const;

 private:
  std::vector<std::filesystem::path> run_paths() const;
  std::string name_of(const std::filesystem::path& run) const;
  // By the paths of the runs that have one.
  std::map<std::filesystem::path, std::string> variants_of(
      std::span<const std::filesystem::path> runs) const;
  RunDirectory find(std::string_view run) const;
  bool is_inside(const std::filesystem::path& path) const;
  std::filesystem::path checked(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
};

}  // namespace tengen::web
