// The settings of a Config, by their dotted keys. Parsing, checking, config.yaml and the reference
// page all come from this one list.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trainer/config/config.h"

namespace tengen {

struct Setting {
  std::string key;
  std::string help;
  // The allowed values, in words.
  std::string range;
  std::function<std::string(const Config&)> get;
  std::function<void(Config&, std::string_view)> set;
};

const std::vector<Setting>& all_settings();
// An unknown key is an InputError that names the nearest.
const Setting& setting_named(std::string_view key);

// An unknown key or a value out of range is an InputError that says what would be right.
void apply_setting(Config& config, std::string_view key, std::string_view value);

// Refuses values that are each in range but do not go together.
void check_config(const Config& config);

// Refuses to change what a run is built on: its game, its seed and its net's shape.
void check_same_run(const Config& stored, const Config& wanted);

// Returns a phrase for each setting that differs.
std::vector<std::string> describe_changes(const Config& stored, const Config& wanted);

// Returns a Markdown table of all the settings.
std::string settings_reference();

}  // namespace tengen
