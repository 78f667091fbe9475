// Serves the page and its JSON routes over HTTP.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>

#include "arena/players/roster.h"

namespace tengen::web {

struct ServerSettings {
  std::filesystem::path runs = "runs";
  std::string host = "127.0.0.1";
  // Port 0 means any free port.
  int port = 0;
  // The most threads that one search may use.
  int threads = 1;
  // The game that a new page begins with.
  std::string game = "gomoku";
};

// Calls `on_listening` with the page's address, and then serves until a stop request. An address
// that cannot be listened on is an InputError.
void serve(const ServerSettings& settings, const PlayerContext& context,
           const std::stop_token& stop,
           const std::function<void(const std::string&)>& on_listening);

}  // namespace tengen::web
