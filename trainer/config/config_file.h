// Configs as YAML: users' files, the presets, and a run's config.yaml.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "trainer/config/config.h"

namespace tengen {

struct ConfigText {
  // The preset's, or the file's without directory and extension.
  std::string name;
  // For messages.
  std::string origin;
  std::string yaml;
  bool is_preset = false;
};

std::vector<std::string> preset_names();

// `file_or_preset` is a YAML file, or else a preset's name.
ConfigText find_config(const std::string& file_or_preset);
ConfigText read_config(const std::filesystem::path& file);

// Sets the keys that the text has. Any mistake is an InputError with the file and line.
void apply_config(Config& config, const ConfigText& text);

// The keys of the settings and sections that the text names.
std::set<std::string> keys_in(const ConfigText& text);

// Applies KEY=VALUE.
void apply_assignment(Config& config, std::string_view assignment);

// Every setting, with its help as a comment.
std::string to_yaml(const Config& config);

}  // namespace tengen
