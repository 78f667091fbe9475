#include "search/signature.h"

#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

// If a search is meant to change, accept the change by games and then update this. The ladder's
// levels are searches too: if theirs changed, measure them again (docs/measurements.md).
constexpr std::string_view kSignature = "b8da0002f2e55b62";

TEST(Signature, NoSearchHasChangedItsBehaviour) { EXPECT_EQ(search_signature(), kSignature); }

TEST(Signature, ChangesWithAHundredthOfAConstant) {
  SearchSettings settings;
  settings.puct.exploration *= 1.01F;
  EXPECT_NE(search_signature(settings), kSignature);
}

}  // namespace
}  // namespace tengen
