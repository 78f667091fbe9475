#include "arena/openings/opening_choice.h"

#include <algorithm>

#include "arena/openings/balanced_openings.h"
#include "arena/openings/listed_openings.h"
#include "arena/openings/random_openings.h"
#include "arena/openings/sharp_openings.h"
#include "game/notation.h"
#include "support/checksum.h"
#include "support/text.h"

namespace tengen {
namespace {

// The names are in the order of Kind.
constexpr std::array<std::string_view, 3> kOpeningKindNames = {"balanced", "random", "sharp"};

}  // namespace

OpeningChoice::OpeningChoice(const std::string& kind_or_file, const Rules& rules,
                             const Notify& notify)
    : rules_(rules) {
  std::error_code unreadable;
  const std::filesystem::file_status file = std::filesystem::status(kind_or_file, unreadable);
  const auto named =
      std::ranges::find(kOpeningKindNames, lower_case(kind_or_file)) - kOpeningKindNames.begin();
  if (named < std::ssize(kOpeningKindNames) && !is_regular_file(file)) {
    kind_ = static_cast<Kind>(named);
    return;
  }
  if (file.type() == std::filesystem::file_type::not_found && kind_or_file != "-")
    throw InputError("--openings: {} is neither a file nor balanced, random or sharp",
                     printable(kind_or_file));
  listed_ = read_openings(kind_or_file, rules, [&](const std::string& assumption) {
    notify(kind_or_file + ": " + assumption);
  });
}

std::string OpeningChoice::identity() const {
  if (kind_ != Kind::Listed) return std::string(kOpeningKindNames[static_cast<int>(kind_)]);
  Checksum sum;
  for (const MoveList& moves : listed_) sum.add(move_names(moves, rules_, "")).add("\n");
  return "file " + sum.hex();
}

Openings OpeningChoice::open(std::uint64_t seed, double effort, const std::stop_token& stop,
                             const Notify& notify) const {
  // After a stop request, a repeat means nothing.
  const Notify tell = [=](const std::string& notice) {
    if (notify && !stop.stop_requested()) notify(notice);
  };
  if (kind_ == Kind::Balanced) return Openings(balanced_openings(rules_, seed, effort, stop), tell);
  if (kind_ == Kind::Random) return Openings(random_openings(rules_, seed, stop), tell);
  if (kind_ == Kind::Sharp) return Openings(sharp_openings(rules_, seed, stop), tell);
  return Openings(listed_openings(rules_, listed_), tell);
}

OpeningChoice::Kind default_openings_for(std::span<const PlayerSpec> players, bool on_ladder) {
  const bool has_level =
      std::ranges::count(players, PlayerSpec::Kind::Ladder, &PlayerSpec::kind) > 0;
  return on_ladder || has_level ? OpeningChoice::Kind::Random : OpeningChoice::Kind::Balanced;
}

}  // namespace tengen
