// Replaces this folder's other files in the self-contained builds, which start no other programs.
#include "arena/players/outside/outside_player.h"
#include "support/error.h"

namespace tengen {
namespace {

[[noreturn]] void refuse() {
  throw InputError("this build cannot start external engines; use tengen");
}

}  // namespace

std::filesystem::path engine_program(const std::string& /*path*/) { refuse(); }

std::unique_ptr<Player> gomocup_player(const OutsideEngine& /*engine*/, const Rules& /*rules*/) {
  refuse();
}

std::unique_ptr<Player> connect6_player(const OutsideEngine& /*engine*/, const Rules& /*rules*/) {
  refuse();
}

std::unique_ptr<Player> gtp_player(const OutsideEngine& /*engine*/, const Rules& /*rules*/) {
  refuse();
}

}  // namespace tengen
