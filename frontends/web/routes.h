// The table of routes, from which the server, the static page's engine and the fuzzer all dispatch.
// docs/routes.md describes each route.
#pragma once

#include "frontends/web/guards.h"
#include "frontends/web/player_pool.h"
#include "frontends/web/workspace.h"

namespace tengen::web {

class RunLibrary;

// The state that the routes share. Routes may run in several threads at once.
struct Backend {
  const NetLibrary& nets;
  // The static page has neither runs nor their routes, so this is null there.
  const RunLibrary* runs = nullptr;
  PlayerContext context{};
  // The most threads that one search may use.
  int threads = 1;
  // The game that a new page begins with.
  std::string first_game = "gomoku";
  PlayerPool players{context, threads};
  Workspace workspace{};
};

enum class Method : std::uint8_t { Get, Post };

struct Route {
  Method method;
  // The route's path is /api/NAME.
  std::string_view name;
  // It throws an InputError or a Refusal for a bad request.
  std::function<Answer(Backend&, const Request&)> handler;
  std::size_t max_body_bytes = kMaxBodyBytes;
};

std::span<const Route> routes();

// Calls the handler of the route with that name. An unknown name is an InputError.
Answer dispatch(Backend& backend, std::string_view name, const Request& request);

}  // namespace tengen::web
