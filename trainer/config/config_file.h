// Configs as YAML: users' files, the presets, and a run's config.yaml.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "trainer/config/config.h"

namespace tengen {

struct ConfigText {
  // The preset's name, or the file's without its directory and extension.
  std::string name;
  // How messages refer to it: the file's path, or "preset NAME".
  std::string origin;
  std::string yaml;
  bool is_preset = false;
  // Where a `base` file is looked for. Text that the user did not name, such as a run's stored
  // settings, has no folder, so that it cannot make the program read other files.
  std::optional<std::filesystem::path> folder{};
};

std::vector<std::string> preset_names();

// `file_or_preset` is a preset's name, or else the path of a YAML file.
ConfigText find_config(const std::string& file_or_preset);
ConfigText read_config(const std::filesystem::path& file);

// Sets the keys of the preset or file that the text names as its `base`, if any, and then the
// text's own. Any mistake is an InputError with the file and line.
void apply_config(Config& config, const ConfigText& text);

// Returns the keys of the settings and sections that the text itself names.
std::set<std::string> keys_in(const ConfigText& text);

// Applies KEY=VALUE.
void apply_assignment(Config& config, std::string_view assignment);

// Writes every setting, with its help as a comment.
std::string to_yaml(const Config& config);

}  // namespace tengen
