// The engine of the static page: the server's routes, called from page/worker.js.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "frontends/web/routes.h"
#include "frontends/web/workspace.h"
#include "support/checksum.h"
#include "support/platform/browser.h"
#include "support/text.h"

namespace tengen::web {
namespace {

// A page's memory never shrinks, and a phone has little.
constexpr std::size_t kSearchBytes = std::size_t{64} << 20;

// The nets that the site was built with or the visitor has dropped, which the page provides.
class OwnNets final : public NetLibrary {
 public:
  Json list() const override { return {{"runs", Json::parse(supplied_file("own"))}}; }

  NetSource net(std::string_view run, std::optional<int> /*generation*/) const override {
    const std::string path = fmt::format("own/{}", run);
    return {path, [bytes = supplied_file(path)] { return decode_net(bytes); }};
  }
};

void answer_or_throw(const std::string& route, const Json& query, const std::string& body,
                     const std::function<void(const Json&)>& send) {
  static const OwnNets nets;
  static Api api(nets, {.memory_bytes = kSearchBytes}, 1);
  static Workspace workspace;
  const std::string game = query.value("game", "");
  if (route == "setup") return send(api.setup("gomoku"));
  if (route == "players") return send(api.players(game));
  if (route == "player") return send(api.player(game, query.value("player", "")));
  if (route == "position") return send(Api::position(body));
  if (route == "sgf") return send(Api::sgf(body));
  if (route == "records") return send(Api::records(body, query.value("name", ""), game));
  if (route == "open")
    return send(
        workspace.open(body, query.value("name", ""), game, query.value("lines", "") == "one"));
  if (route == "explore") return send(workspace.explore(body));
  if (route == "session") return send(workspace.session(body));
  if (route == "net") {
    return send(
        {{"game", to_string(decode_net(body).rules)}, {"checksum", Checksum().add(body).hex()}});
  }
  // The page stops a search by ending its worker.
  if (route == "think") return api.think(body)(send, {});
  if (route == "review") return api.review(body)(send, {});
  if (route == "negotiate") return api.negotiate(body)(send, {});
  if (route == "solve") return api.solve(body)(send, {});
  throw InputError("{} needs a server", quote(route));
}

// Calls `receive` with each line of the answer, which may be an error. Returns the path of a file
// that it lacks, if that stopped it before the first line.
std::string answer(const std::string& route, const std::string& query, const std::string& body,
                   const emscripten::val& receive) {
  const auto send = [&](const Json& json) { receive(json_line(json)); };
  try {
    answer_or_throw(route, Json::parse(query), body, send);
  } catch (const FileNeeded& needed) {
    return needed.what();
  } catch (const std::exception& error) {
    send({{"error", error.what()}});
  }
  return "";
}

}  // namespace

EMSCRIPTEN_BINDINGS(tengen) {
  emscripten::function("answer", &answer);
  emscripten::function("supply", &supply_file);
}

}  // namespace tengen::web
