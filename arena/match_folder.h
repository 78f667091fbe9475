// The folder of `eval --out`, which keeps each game as it ends, so that the same command resumes.
// docs/formats.md describes its files.
#pragma once

#include <fstream>

#include "arena/tournament.h"
#include "support/platform/descriptor.h"

namespace tengen {

// All that decides a match's games, by name. Stored games count only if these are the same.
using MatchConditions = std::map<std::string, std::string>;

class MatchFolder final : public GameStore {
 public:
  // A folder with other games, or with files that are not a match's, is an InputError.
  MatchFolder(std::filesystem::path folder, const MatchConditions& conditions, const Rules& rules,
              Tournament tournament, const Notify& notify);

  std::optional<PlayedGame> take(Opponents opponents, int number) override;
  void keep(Opponents opponents, const PlayedGame& game) override;

 private:
  void check_conditions(const MatchConditions& wanted) const;
  void load_games(const Notify& notify);

  std::filesystem::path folder_;
  Rules rules_;
  Tournament tournament_;
  Descriptor lock_;
  // The key is a game's opponents and its number.
  std::map<std::pair<Opponents, int>, PlayedGame> stored_;
  std::ofstream lines_;
  std::ofstream records_;
};

}  // namespace tengen
