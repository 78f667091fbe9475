// The openings that a user names: balanced, random, sharp, or a file.
#pragma once

#include <stop_token>

#include "arena/openings/openings.h"
#include "arena/players/player_spec.h"

namespace tengen {

class OpeningChoice {
 public:
  enum class Kind : std::uint8_t { Balanced, Random, Sharp, Listed };

  OpeningChoice(Kind kind, const Rules& rules) : kind_(kind), rules_(rules) {}
  // A file takes precedence over a kind of the same name. `notify` is told what reading it assumed.
  OpeningChoice(const std::string& kind_or_file, const Rules& rules, const Notify& notify);

  Kind kind() const { return kind_; }
  // The kind's name, and for a file a checksum of its openings.
  std::string identity() const;
  // `effort` is as in balanced_openings.h. `notify` is told when the openings run out.
  Openings open(std::uint64_t seed, double effort, const std::stop_token& stop,
                const Notify& notify) const;

 private:
  Kind kind_ = Kind::Listed;
  Rules rules_;
  std::vector<MoveList> listed_;
};

// Balanced openings stretch Elo, and the ladder's scale was measured on random ones. So those are
// the default `on_ladder`, and wherever one of the `players` is a level of the ladder.
OpeningChoice::Kind default_openings_for(std::span<const PlayerSpec> players, bool on_ladder);

}  // namespace tengen
