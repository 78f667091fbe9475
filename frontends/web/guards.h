// The limits and checks that keep other web sites and oversized requests away from the server.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tengen::web {

// This limits every body but a file for `open`, which has the limit of any record file.
inline constexpr std::size_t kMaxBodyBytes = std::size_t{4} << 20;
// This limits every JSON body.
inline constexpr std::size_t kMaxJsonBytes = std::size_t{64} << 10;
inline constexpr int kMaxJsonDepth = 8;
inline constexpr int kMaxGamesInRecord = 2000;
inline constexpr double kMaxThinkingMilliseconds = 60'000;
inline constexpr double kMaxReviewMilliseconds = 2000;
inline constexpr int kMaxSearches = 4;

inline constexpr int kTooLarge = 413;

// A request that is rejected with this HTTP status. An InputError is answered with 400.
class Refusal : public std::runtime_error {
 public:
  Refusal(int http_status, const std::string& reason)
      : std::runtime_error(reason), status(http_status) {}
  int status;
};

// Throws a Refusal unless the Host header names this server, which listens on `listening`, and the
// Origin header is empty or is that host. Any port is accepted, since a tunnel may change it.
void check_addressed_here(std::string_view host, std::string_view origin,
                          std::string_view listening);

}  // namespace tengen::web
