#include <hwy/targets.h>

#include <set>

#include "model/cpu/instructions.h"
#include "tests/helpers/nets.h"

namespace tengen {

void for_each_instruction_set(const std::function<void()>& check) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::set<std::string> names;
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(*names.insert(vector_instructions()).first);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_EQ(names.size(), targets.size());
}

}  // namespace tengen
