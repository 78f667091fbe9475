#include "frontends/web/server.h"

#include <httplib.h>
#include <netinet/tcp.h>

#include <map>

#include "embedded/page.h"
#include "frontends/web/routes.h"
#include "frontends/web/run_library.h"
#include "game/records/record_file.h"
#include "support/text.h"

namespace tengen::web {
namespace {

using httplib::Response;

// A connection holds a thread from the first byte of its request to the last of its answer.
constexpr int kConnections = 32;
// A connection may wait this long before it sends its request.
constexpr int kSilentSeconds = 600;
constexpr std::chrono::milliseconds kPollInterval(20);
constexpr const char* kJsonType = "application/json; charset=utf-8";

void send_error(Response& response, int status, std::string_view message) {
  response.status = status;
  response.set_content(json_line({{"error", message}}), kJsonType);
}

// Returns whether `action` succeeded. If not, the response has the error.
bool answer_errors(Response& response, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Refusal& refusal) {
    send_error(response, refusal.status, refusal.what());
  } catch (const InputError& error) {
    send_error(response, 400, error.what());
  } catch (const std::exception& error) {
    send_error(response, 500, error.what());
  }
  return false;
}

void check_headers(const httplib::Request& request, const std::string& listening) {
  check_addressed_here(request.get_header_value("Host"), request.get_header_value("Origin"),
                       listening);
  // Only a plain body of stated length can be checked against the limit before it is read.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method != "GET" && request.method != "HEAD" &&
       !request.has_header("Content-Length"))) {
    throw Refusal(411, "send the body as it is, with a Content-Length");
  }
}

// The search stops when the server does, or when the client disconnects.
void run_stream(const JsonStream& search, httplib::DataSink& sink,
                const std::stop_token& server_stop) {
  std::stop_source stop;
  std::mutex sink_lock;
  const auto send = [&](const Json& json) {
    const std::string line = json_line(json);
    const std::scoped_lock held(sink_lock);
    if (!sink.write(line.data(), line.size())) stop.request_stop();
  };
  const std::jthread watcher([&](const std::stop_token& finished) {
    std::unique_lock held(sink_lock);
    std::condition_variable_any never;
    while (!finished.stop_requested()) {
      if (server_stop.stop_requested() || !sink.is_writable()) stop.request_stop();
      never.wait_for(held, finished, kPollInterval, [] { return false; });
    }
  });
  try {
    search(send, stop.get_token());
  } catch (const std::exception& error) {
    send({{"error", error.what()}});
  }
}

void send_answer(const Json& json, Response& response, const std::stop_token& /*stop*/) {
  response.set_content(json_line(json), kJsonType);
}

void send_answer(const JsonStream& search, Response& response, const std::stop_token& stop) {
  response.set_chunked_content_provider("application/x-ndjson",
                                        [search, stop](std::size_t, httplib::DataSink& sink) {
                                          run_stream(search, sink, stop);
                                          sink.done();
                                          return true;
                                        });
}

void send_answer(const TextStream& text, Response& response, const std::stop_token& /*stop*/) {
  response.set_chunked_content_provider(kJsonType, [text](std::size_t, httplib::DataSink& sink) {
    try {
      text([&](std::string_view piece) { return sink.write(piece.data(), piece.size()); });
    } catch (const std::exception&) {
      return false;
    }
    sink.done();
    return true;
  });
}

// A body over the limit is read to its end and discarded, so that the sender gets the error.
httplib::Server::HandlerWithContentReader with_body(std::size_t most,
                                                    httplib::Server::Handler handler) {
  return [most, handler = std::move(handler)](const httplib::Request& head, Response& response,
                                              const httplib::ContentReader& read) {
    if (head.is_multipart_form_data())
      return send_error(response, 400, "send the body as it is, and not as a form's part");
    httplib::Request request = head;
    bool fits = true;
    const bool is_whole = read([&](const char* bytes, std::size_t size) {
      fits = fits && request.body.size() + size <= most;
      if (fits) request.body.append(bytes, size);
      return true;
    });
    if (fits && is_whole) return handler(request, response);
    if (fits && response.status != kTooLarge)
      return send_error(response, 400, "the body is cut short");
    send_error(response, kTooLarge, fmt::format("the request is over {} bytes", most));
  };
}

void add_route(httplib::Server& server, const Route& route, Backend& backend,
               const std::stop_token& stop) {
  const auto handler = [&route, &backend, stop](const httplib::Request& http, Response& response) {
    Request request{http.body};
    for (const auto& [key, value] : http.params) request.query.emplace(key, value);
    answer_errors(response, [&] {
      std::visit([&](const auto& answer) { send_answer(answer, response, stop); },
                 route.handler(backend, request));
    });
  };
  const std::string path = fmt::format("/api/{}", route.name);
  if (route.method == Method::Get) {
    server.Get(path, handler);
  } else {
    server.Post(path, with_body(route.max_body_bytes, handler));
  }
}

void send_page_file(const httplib::Request& request, Response& response) {
  const std::map<std::string_view, const char*> types = {{".html", "text/html; charset=utf-8"},
                                                         {".css", "text/css; charset=utf-8"},
                                                         {".js", "text/javascript; charset=utf-8"},
                                                         {".svg", "image/svg+xml"}};
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  for (const EmbeddedFile& file : embedded::page()) {
    if (path != fmt::format("/{}{}", file.name, file.extension)) continue;
    response.set_content(file.bytes().data(), file.bytes().size(), types.at(file.extension));
    return;
  }
  response.status = 404;
}

void configure(httplib::Server& server, const std::string& listening) {
  server.new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
  server.set_tcp_nodelay(true);
  // With one request a connection, a refused request's unread body is never taken for the next.
  server.set_keep_alive_max_count(1);
  // This timeout starts only once `bind` has let a connection through. Older versions of the
  // library wait for it to expire when they stop.
  server.set_keep_alive_timeout(1);
  server.set_payload_max_length(kMaxRecordBytes);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([listening](const httplib::Request& request, Response& response) {
    return answer_errors(response, [&] { check_headers(request, listening); })
               ? httplib::Server::HandlerResponse::Unhandled
               : httplib::Server::HandlerResponse::Handled;
  });
  server.set_error_handler(
      httplib::Server::Handler([](const httplib::Request&, Response& response) {
        if (!response.body.empty()) return;
        const std::map<int, std::string> reasons = {{404, "there is no such page or route"},
                                                    {413, "the request is too large"}};
        const auto reason = reasons.find(response.status);
        send_error(response, response.status,
                   reason == reasons.end() ? "the request is not understood" : reason->second);
      }));
}

int bind(httplib::Server& server, const ServerSettings& settings) {
  const auto listener = std::make_shared<int>(-1);
  server.set_socket_options([listener](int socket) {
    *listener = socket;
    // The library's default would share a port that is in use.
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    // Browsers open connections ahead of need, and may use them late or never. With this the kernel
    // keeps each until it has data, so it takes no thread and none of the library's timeouts runs.
    setsockopt(socket, IPPROTO_TCP, TCP_DEFER_ACCEPT, &kSilentSeconds, sizeof kSilentSeconds);
  });
  errno = 0;
  const int port = settings.port == 0 ? server.bind_to_any_port(settings.host) : settings.port;
  if (settings.port == 0 ? port > 0 : server.bind_to_port(settings.host, port)) {
    // The library's backlog is 5, which is less than one page opens at once.
    listen(*listener, SOMAXCONN);
    return port;
  }
  if (errno == EADDRINUSE) {
    throw InputError("port {} is in use; choose another with --port, or any free one with --port 0",
                     settings.port);
  }
  throw InputError(
      "cannot listen on {} port {}: {}", quote(settings.host), settings.port,
      errno == EACCES ? "that port needs privileges" : "it is not an address of this machine");
}

}  // namespace

void serve(const ServerSettings& settings, const PlayerContext& context,
           const std::stop_token& stop,
           const std::function<void(const std::string&)>& on_listening) {
  const RunLibrary runs(settings.runs);
  Backend backend{runs, &runs, context, settings.threads, settings.game};
  httplib::Server server;
  configure(server, settings.host);
  for (const Route& route : routes()) add_route(server, route, backend, stop);
  server.Get("/[a-z_.]*", send_page_file);
  // Without these handlers, the library would buffer the largest body that any route takes.
  const auto no_route = with_body(
      kMaxBodyBytes, [](const httplib::Request&, Response& response) { response.status = 404; });
  server.Post(".*", no_route).Put(".*", no_route).Patch(".*", no_route).Delete(".*", no_route);
  const int port = bind(server, settings);
  const bool is_version_six = settings.host.find(':') != std::string::npos;
  on_listening(fmt::format("http://{}:{}/",
                           is_version_six ? '[' + settings.host + ']' : settings.host, port));

  // Stopping does nothing to a server that has not begun to run, so it is tried until it works.
  const std::jthread stopper([&](const std::stop_token& ended) {
    while (!ended.stop_requested() && !(stop.stop_requested() && server.is_running()))
      std::this_thread::sleep_for(kPollInterval);
    server.stop();
  });
  server.listen_after_bind();
}

}  // namespace tengen::web
