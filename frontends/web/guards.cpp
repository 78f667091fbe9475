#include "frontends/web/guards.h"

#include <arpa/inet.h>

#include "support/text.h"

namespace tengen::web {
namespace {

constexpr int kForbidden = 403;

std::string name_in(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && to_number<int>(host.substr(colon + 1)))
    host = host.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return lower_case(host);
}

bool is_address(const std::string& name) {
  in6_addr parsed{};
  return inet_pton(AF_INET, name.c_str(), &parsed) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &parsed) == 1;
}

}  // namespace

void check_addressed_here(std::string_view host, std::string_view origin,
                          std::string_view listening) {
  const std::string name = name_in(host);
  // Another site can point its own name at this machine (DNS rebinding), but not a bare address.
  const bool on_every_address = listening == "0.0.0.0" || listening == "::";
  const bool is_here = name == "localhost" || name == "127.0.0.1" || name == "::1" ||
                       name == lower_case(listening) || (on_every_address && is_address(name));
  if (!is_here) {
    throw Refusal(kForbidden, fmt::format("this server is not {}; open the address that it printed",
                                          quote(host)));
  }
  if (!origin.empty() && lower_case(origin) != "http://" + lower_case(host))
    throw Refusal(kForbidden, fmt::format("requests from {} are not accepted", quote(origin)));
}

}  // namespace tengen::web
