// The nets that a request may name as its `run`: a server's runs, or a static page's own nets.
#pragma once

#include <functional>
#include <optional>

#include "frontends/analysis/json.h"
#include "model/net.h"

namespace tengen::web {

struct NetSource {
  // The stamp changes whenever the net does.
  std::string stamp;
  std::function<Net()> load;
};

class NetLibrary {
 public:
  virtual ~NetLibrary() = default;
  // Returns the list in the form of the route `runs`.
  virtual Json list() const = 0;
  // Returns the run's newest net, unless a generation is given.
  virtual NetSource net(std::string_view run, std::optional<int> generation) const = 0;
};

}  // namespace tengen::web
