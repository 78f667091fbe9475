#include "trainer/config/config_file.h"

#include <fmt/ranges.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <climits>
#include <map>
#include <sstream>
#include <utility>

#include "embedded/presets.h"
#include "support/files.h"
#include "support/text.h"
#include "trainer/config/settings.h"

namespace tengen {
namespace {

// Any config may have this key, so that a later format can be told apart.
constexpr std::string_view kVersionKey = "format_version";
constexpr int kVersion = 1;
constexpr std::string_view kBaseKey = "base";

bool is_section(const std::string& key) {
  return std::ranges::any_of(
      all_settings(), [&](const Setting& setting) { return setting.key.starts_with(key + "."); });
}

// At a stray comma yaml-cpp finds one empty document after another, until the memory is full. For
// deep nesting its only message is "bad file". This handler catches both first.
class ShapeCheck : public YAML::EventHandler {
 public:
  static void run(const std::string& yaml) {
    std::istringstream text(yaml);
    YAML::Parser parser(text);
    for (ShapeCheck check; parser.HandleNextDocument(check);) {
    }
  }

 private:
  using Mark = const YAML::Mark&;
  using Text = const std::string&;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(Mark mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "a comma or other sign is out of place");
  }
  void OnDocumentEnd() override {}
  void OnNull(Mark, YAML::anchor_t) override {}
  void OnAlias(Mark, YAML::anchor_t) override {}
  void OnScalar(Mark, Text, YAML::anchor_t, Text) override {}
  void OnSequenceStart(Mark mark, Text, YAML::anchor_t, Style) override { descend(mark); }
  void OnSequenceEnd() override { --depth_; }
  void OnMapStart(Mark mark, Text, YAML::anchor_t, Style) override { descend(mark); }
  void OnMapEnd() override { --depth_; }

  void descend(Mark mark) {
    if (++depth_ <= kDeepest) return;
    throw YAML::ParserException(mark, fmt::format("nested deeper than the limit of {}", kDeepest));
  }

  static constexpr int kDeepest = 32;
  int depth_ = 0;
  int last_start_ = -1;
};

// Returns a likely cause of a syntax error that an editor does not show.
std::string_view unseen_cause(std::string_view yaml) {
  for (const std::string_view line : split(yaml, "\n")) {
    if (line.find('\t') < line.find_first_not_of(" \t")) return "; indent with spaces, not tabs";
    if (line.find("\u00A0") < line.find('#')) return "; the file has a no-break space";
  }
  return "";
}

class ConfigReader {
 public:
  ConfigReader(Config& config, const std::string& origin) : config_(config), origin_(origin) {}

  // The keys that the user's own bases name.
  std::set<std::string> inherited_keys;

  Config& config() const { return config_; }
  std::string place(const YAML::Mark& mark) const {
    return fmt::format("{}:{}", origin_, mark.line + 1);
  }

  void read_section(const YAML::Node& section, const std::string& prefix) {
    if (section.IsNull()) return;
    if (!section.IsMap()) {
      throw InputError("{}: expected lines such as 'key: value'{}", place(section.Mark()),
                       prefix.empty() ? "" : ", indented under " + quote(prefix));
    }
    for (const auto& entry : section) {
      const std::string key =
          (prefix.empty() ? "" : prefix + ".") + lower_case(entry.first.Scalar());
      const YAML::Node& value = entry.second;
      at_place(place(entry.first.Mark()), [&] {
        if (!places_.emplace(key, place(entry.first.Mark())).second)
          throw InputError("{} is given twice", quote(key));
        if (!is_section(key)) read_value(key, value);
      });
      if (is_section(key)) read_section(value, key);
    }
  }

  std::set<std::string> keys() const {
    std::set<std::string> all = inherited_keys;
    for (const auto& [key, place] : places_) all.insert(key);
    return all;
  }

  // A message about values that do not go together starts with a key, which gives it a line.
  void check() const {
    try {
      check_config(config_);
    } catch (InputError& error) {
      const auto found = places_.find(std::string(split(error.what(), " ").front()));
      error.add_place(found != places_.end() ? found->second : origin_);
      throw;
    }
  }

 private:
  void read_value(const std::string& key, const YAML::Node& value) {
    if (key == kBaseKey) return;
    if (key == kVersionKey) {
      const int version = at_place(key, [&] { return parse_number(value.Scalar(), 1, INT_MAX); });
      if (version > kVersion) throw NewerFormat(version, kVersion);
      return;
    }
    // Under a misspelt section, the first whole key gives the better suggestion.
    const bool nested = value.IsMap() && value.size() > 0;
    apply_setting(config_, nested ? key + "." + value.begin()->first.Scalar() : key,
                  value.Scalar());
  }

  Config& config_;
  const std::string& origin_;
  // The file and line of each key.
  std::map<std::string, std::string> places_;
};

std::optional<ConfigText> find_preset(const std::string& wanted) {
  for (const EmbeddedFile& preset : embedded::presets()) {
    const std::string name(preset.name);
    if (name == lower_case(wanted))
      return ConfigText{name, "preset " + name, std::string(preset.bytes()), true};
  }
  return std::nullopt;
}

std::optional<YAML::Node> base_in(const std::vector<YAML::Node>& documents) {
  for (const YAML::Node& document : documents) {
    if (!document.IsMap()) continue;
    for (const auto& entry : document) {
      if (lower_case(entry.first.Scalar()) == kBaseKey) return entry.second;
    }
  }
  return std::nullopt;
}

ConfigText find_base(const ConfigText& text, const YAML::Node& name) {
  if (name.Scalar().empty()) throw InputError("it must be the name of one preset or file");
  if (std::optional<ConfigText> preset = find_preset(name.Scalar())) return std::move(*preset);
  if (!text.folder) throw InputError("{} is not a preset", quote(name.Scalar()));
  const std::filesystem::path path = *text.folder / name.Scalar();
  if (std::error_code unreadable; std::filesystem::is_directory(path, unreadable))
    throw InputError("{0} is a directory; a run's settings are in {0}/config.yaml", name.Scalar());
  return find_config(path.string());
}

// `chain` has the configs that are based on this one.
void read_yaml(const ConfigText& text, ConfigReader& reader, std::vector<std::string> chain = {}) {
  // A pipe has no canonical path.
  std::error_code no_path;
  const std::string identity =
      text.folder ? std::filesystem::canonical(text.origin, no_path).string() : text.origin;
  if (std::ranges::count(chain, identity) > 0)
    throw InputError("the bases form a cycle, which leads back to {}", text.origin);
  chain.push_back(identity);
  // yaml-cpp knows LF and CR LF, but not a lone CR.
  std::string yaml = text.yaml;
  if (yaml.find('\n') == std::string::npos) std::ranges::replace(yaml, '\r', '\n');
  try {
    ShapeCheck::run(yaml);
    const std::vector<YAML::Node> documents = YAML::LoadAll(yaml);
    // The base comes first, wherever its line is.
    if (const std::optional<YAML::Node> name = base_in(documents)) {
      at_place(reader.place(name->Mark()) + ": base", [&] {
        const ConfigText base = find_base(text, *name);
        ConfigReader base_reader(reader.config(), base.origin);
        read_yaml(base, base_reader, chain);
        // A preset or a run's own file names keys that the user never chose.
        if (base.folder && !base_reader.keys().contains(std::string(kVersionKey)))
          reader.inherited_keys.merge(base_reader.keys());
      });
    }
    for (const YAML::Node& document : documents) reader.read_section(document, "");
  } catch (const YAML::Exception& error) {
    throw InputError("{}: not valid YAML: {}{}", reader.place(error.mark), error.msg,
                     unseen_cause(yaml));
  }
}

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& preset : embedded::presets()) names.emplace_back(preset.name);
  return names;
}

ConfigText read_config(const std::filesystem::path& file) {
  return {file.stem().string(), file.string(), read_file(file, kMebibyte)};
}

ConfigText find_config(const std::string& file_or_preset) {
  if (std::optional<ConfigText> preset = find_preset(file_or_preset)) return std::move(*preset);
  std::error_code unreadable;
  if (!std::filesystem::exists(file_or_preset, unreadable)) {
    throw InputError("{} is neither a file nor a preset; the presets are {}", quote(file_or_preset),
                     fmt::join(preset_names(), ", "));
  }
  if (std::filesystem::is_directory(file_or_preset)) {
    throw InputError("{0} is a directory, not a config; to resume a run, use --out {0}",
                     file_or_preset);
  }
  ConfigText text = read_config(file_or_preset);
  text.folder = std::filesystem::path(file_or_preset).parent_path();
  // The bases of a linked file lie beside that file.
  if (std::filesystem::is_symlink(file_or_preset, unreadable))
    *text.folder /= std::filesystem::read_symlink(file_or_preset).parent_path();
  return text;
}

void apply_config(Config& config, const ConfigText& text) {
  ConfigReader reader(config, text.origin);
  read_yaml(text, reader);
  reader.check();
}

std::set<std::string> keys_in(const ConfigText& text) {
  Config scratch;
  ConfigReader reader(scratch, text.origin);
  read_yaml(text, reader);
  return reader.keys();
}

void apply_assignment(Config& config, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  at_place("--set", [&] {
    if (equals == std::string_view::npos) {
      throw InputError("{} is not KEY=VALUE, as in net.channels=48", quote(assignment));
    }
    apply_setting(config, trim(assignment.substr(0, equals)), assignment.substr(equals + 1));
  });
}

std::string to_yaml(const Config& config) {
  std::string yaml = fmt::format("{}: {}\n", kVersionKey, kVersion);
  std::string section;
  for (const Setting& setting : all_settings()) {
    const std::size_t dot = setting.key.find('.');
    const bool nested = dot != std::string::npos;
    if (nested && setting.key.substr(0, dot) != section) {
      section = setting.key.substr(0, dot);
      yaml += section + ":\n";
    }
    const std::string line =
        fmt::format("{}{}: {}", nested ? "  " : "", setting.key.substr(nested ? dot + 1 : 0),
                    setting.get(config));
    yaml += fmt::format("{:28}  # {}\n", line, setting.help);
  }
  return yaml;
}

}  // namespace tengen
