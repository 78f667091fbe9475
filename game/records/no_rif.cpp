// This replaces rif.cpp in the self-contained builds, for which no XML library is packaged.
#include "game/records/readers.h"
#include "support/error.h"

namespace tengen {

void read_rif(std::string_view /*text*/, const GameChoice& /*choice*/,
              const RecordVisitor& /*visit*/) {
  throw InputError("this build reads no XML; 'tengen convert' makes a .sgf of a .rif");
}

}  // namespace tengen
