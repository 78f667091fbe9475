#include "trainer/compare/comparison.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/pairing_json.h"
#include "arena/pool.h"
#include "support/files.h"
#include "support/json_number.h"
#include "support/parallel.h"

namespace tengen {
namespace {

constexpr int kComparisonVersion = 2;
constexpr std::size_t kMaxComparisonBytes = 64 * kMebibyte;

}  // namespace

void Comparison::set_players(const std::vector<std::string>& now) {
  const auto place_now = [&](int before) {
    return static_cast<int>(std::ranges::find(now, players[before]) - now.begin());
  };
  for (Pairing& pairing : results)
    std::tie(pairing.a, pairing.b) = std::pair(place_now(pairing.a), place_now(pairing.b));
  std::erase_if(results, [&](const Pairing& pairing) {
    return pairing.a == pairing.b || std::max(pairing.a, pairing.b) == std::ssize(now);
  });
  players = now;
}

std::filesystem::path comparison_file(const std::filesystem::path& folder) {
  return folder / "comparison.json";
}

std::string encode_comparison(const Comparison& comparison) {
  using Json = nlohmann::ordered_json;
  Json file = {{"format_version", kComparisonVersion},
               {"threads", comparison.threads},
               {"variants", Json::array()},
               {"players", comparison.players},
               {"openings", comparison.openings},
               {"openings_used", comparison.openings_used},
               {"results", Json::array()}};
  for (const Variant& variant : comparison.variants) {
    file["variants"].push_back({{"settings", Json::object()}, {"runs", variant.runs}});
    for (const auto& [key, value] : variant.settings)
      file["variants"].back()["settings"][key] = value;
  }
  for (const Pairing& pairing : comparison.results) {
    file["results"].push_back({{"a", pairing.a}, {"b", pairing.b}});
    write_results(pairing, file["results"].back());
  }
  return file.dump() + '\n';
}

Comparison decode_comparison(std::string_view text) {
  try {
    const auto file = nlohmann::json::parse(text);
    check_format_version(file, kComparisonVersion);
    Comparison comparison{.variants = {},
                          .threads = number_at(file, "threads", 1, kMaxThreads),
                          .players = file.at("players"),
                          .openings_used = number_at(file, "openings_used", 0, kMostPoolGames),
                          // Version 1 had only random openings.
                          .openings = file.value("openings", "random")};
    for (const nlohmann::json& entry : file.at("variants")) {
      Variant& variant = comparison.variants.emplace_back(Variant{{}, entry.at("runs")});
      for (const auto& [key, value] : entry.at("settings").items())
        variant.settings.emplace_back(key, value.get<std::string>());
    }
    const int last = static_cast<int>(comparison.players.size()) - 1;
    for (const nlohmann::json& entry : file.at("results")) {
      comparison.results.push_back(
          read_results(number_at(entry, "a", 0, last), number_at(entry, "b", 0, last), entry));
    }
    return comparison;
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is not a comparison's file");
  }
}

Comparison load_comparison(const std::filesystem::path& folder) {
  const std::string text = read_file(comparison_file(folder), kMaxComparisonBytes);
  return at_place(comparison_file(folder).string(), [&] { return decode_comparison(text); });
}

}  // namespace tengen
