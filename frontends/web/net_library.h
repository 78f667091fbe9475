// The nets that a request may name as its `run`: a server's runs, or a static page's own nets.
#pragma once

#include <functional>
#include <optional>

#include "frontends/analysis/json.h"
#include "model/net.h"

namespace tengen::web {

struct NetSource {
  // It changes whenever the net does.
  std::string stamp;
  std::function<Net()> load;
};

class NetLibrary {
 public:
  virtual ~NetLibrary() = default;
  // As the route `runs` has it.
  virtual Json list() const = 0;
  // The newest, unless a generation is given.
  virtual NetSource net(std::string_view run, std::optional<int> generation) const = 0;
};

}  // namespace tengen::web
