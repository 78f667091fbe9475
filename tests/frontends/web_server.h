// A fixture that runs the server on a free loopback port, and sends it requests through sockets.
#pragma once

#include <arpa/inet.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "frontends/analysis/json.h"
#include "frontends/web/server.h"
#include "support/platform/durable_files.h"
#include "support/text.h"
#include "tests/helpers/helpers.h"

namespace tengen::web {

struct HttpAnswer {
  int status = 0;
  std::string text;
  // The lines of the body that are JSON objects.
  std::vector<Json> lines;

  std::string error() const { return lines.empty() ? "" : lines.back().value("error", ""); }
};

inline std::string read_until(const Descriptor& socket, std::string_view end = "never") {
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; text.find(end) == std::string::npos &&
                         (size = read(socket.number(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), size);
  }
  return text;
}

class Web : public testing::Test {
 protected:
  void SetUp() override {
    std::promise<std::string> address;
    server = std::jthread([&](const std::stop_token& stop) {
      serve({.runs = scratch / "runs", .threads = 2}, {}, stop,
            [&](const std::string& url) { address.set_value(url); });
    });
    const std::string url = address.get_future().get();
    ASSERT_THAT(url, testing::StartsWith("http://127.0.0.1:"));
    port = std::stoi(url.substr(url.rfind(':') + 1));
  }

  Descriptor connect_silently() const {
    Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    EXPECT_EQ(connect(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
              0);
    return socket;
  }

  Descriptor start(std::string_view request, std::string_view body,
                   std::string_view headers = "Host: localhost\r\n") const {
    Descriptor socket = connect_silently();
    const std::string bytes = fmt::format("{} HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", request,
                                          headers, body.size(), body);
    send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return socket;
  }

  HttpAnswer ask(std::string_view request, std::string_view body = "",
                 std::string_view headers = "Host: localhost\r\n") const {
    HttpAnswer answer{0, read_until(start(request, body, headers)), {}};
    answer.status = std::stoi(answer.text.substr(9));
    for (const std::string_view line : split(answer.text, "\r\n")) {
      if (line.starts_with("{\"")) answer.lines.push_back(Json::parse(line));
    }
    return answer;
  }

  Scratch scratch;
  std::jthread server;
  int port = 0;
};

}  // namespace tengen::web
