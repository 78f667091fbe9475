#include "support/platform/shared_library.h"

#include <dlfcn.h>

#include "support/error.h"
#include "support/text.h"

namespace tengen {

void* load_symbol(const std::string& library, const char* symbol, Symbols symbols) {
  void* const loaded =
      dlopen(library.c_str(), RTLD_NOW | (symbols == Symbols::Shared ? RTLD_GLOBAL : RTLD_LOCAL));
  if (loaded == nullptr)
    throw InputError("{}", printable(dlerror()));  // NOLINT(concurrency-mt-unsafe)
  return dlsym(loaded, symbol);
}

}  // namespace tengen
