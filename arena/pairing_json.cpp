#include "arena/pairing_json.h"

#include <nlohmann/json.hpp>

#include "arena/pool.h"
#include "support/json_number.h"

namespace tengen {

void write_results(const Pairing& pairing, nlohmann::ordered_json& json) {
  json["wins"] = pairing.wins;
  json["draws"] = pairing.draws;
  json["losses"] = pairing.losses;
  json["groups"] = nlohmann::ordered_json::array();
  for (const GameGroup& group : pairing.groups) {
    json["groups"].push_back({group.games, group.points});
    if (group.opening != 0) json["groups"].back().push_back(group.opening);
  }
}

Pairing read_results(int a, int b, const nlohmann::json& json) {
  const auto count = [&](const char* key) { return number_at(json, key, 0, kMostPoolGames); };
  Pairing pairing{a, b, count("wins"), count("draws"), count("losses")};
  double games = 0;
  double points = 0;
  for (const nlohmann::json& group : json.at("groups")) {
    const int size = number_from(group.at(0), 1, kMostPoolGames);
    pairing.groups.push_back({size, number_from(group.at(1), 0.0, 1.0 * size)});
    if (group.size() > 2) {
      if (!group[2].is_number_unsigned())
        throw InputError("an opening's key is not a whole number");
      pairing.groups.back().opening = group[2];
    }
    games += size;
    points += pairing.groups.back().points;
  }
  if (a == b || games == 0 || games != pairing.games() || points != pairing.points())
    throw InputError("its results do not add up");
  return pairing;
}

}  // namespace tengen
