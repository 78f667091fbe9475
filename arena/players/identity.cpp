#include "arena/players/identity.h"

#include "support/checksum.h"
#include "support/files.h"
#include "support/text.h"

namespace tengen {
namespace {

std::string checksum_of_file(const std::string& path) {
  constexpr std::size_t kMostBytes = 2048 * kMebibyte;
  return Checksum().add(read_file(path_of(path), kMostBytes)).hex();
}

}  // namespace

std::string checksum_of(const Net& net) { return Checksum().add(encode_net(net)).hex(); }

std::string identity_of(const PlayerSpec& spec, const Rules& rules, const PlayerContext& context) {
  std::string identity = lower_case(spec.name);
  if (spec.kind == PlayerSpec::Kind::Net)
    identity = "net " + checksum_of(net_of(spec, rules, context));
  if (!spec.program.empty()) identity = "program " + checksum_of_file(spec.program);
  std::map<std::string, std::string> options = spec.options;
  options.erase("name");
  if (options.contains("book")) options["book"] = checksum_of_file(options["book"]);
  if (takes_default_time(spec)) options["ms"] = fmt::format("{}", context.default_milliseconds);
  for (const auto& [key, value] : options) identity += fmt::format(",{}={}", key, value);
  return identity;
}

}  // namespace tengen
