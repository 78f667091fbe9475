// The static page's engine. workers/worker.js calls it to answer the routes without a server.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "frontends/web/routes.h"
#include "support/platform/browser.h"

namespace tengen::web {
namespace {

// A page's memory never shrinks, and a phone has little.
constexpr std::size_t kSearchBytes = std::size_t{64} << 20;

// The nets that the site was built with or that the visitor has dropped. The page supplies them.
class OwnNets final : public NetLibrary {
 public:
  Json list() const override { return {{"runs", Json::parse(supplied_file("own"))}}; }

  NetSource net(std::string_view run, std::optional<int> /*generation*/) const override {
    const std::string path = fmt::format("own/{}", run);
    return {path, [bytes = supplied_file(path)] { return decode_net(bytes); }};
  }
};

// Calls `receive` with each line of the answer, which may be an error. If a missing file stops it
// before the first line, it returns that file's path.
std::string answer(const std::string& route, const std::string& query, const std::string& body,
                   const emscripten::val& receive) {
  static const OwnNets nets;
  static Backend backend{.nets = nets, .context = {.memory_bytes = kSearchBytes}};
  const auto send = [&](const Json& json) { receive(json_line(json)); };
  try {
    const Answer reply = dispatch(backend, route, {body, Json::parse(query)});
    if (const JsonStream* const search = std::get_if<JsonStream>(&reply)) {
      // The page stops a search by ending its worker, so there is no stop token.
      (*search)(send, {});
    } else {
      send(std::get<Json>(reply));
    }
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
