#include "trainer/config/growth_schedule.h"

#include <algorithm>

#include "model/plan/plan.h"
#include "support/text.h"

namespace tengen {
namespace {

constexpr std::size_t kMostStages = 32;

}  // namespace

GrowthSchedule parse_growth(std::string_view text) {
  const std::string lowered = lower_case(text);
  std::vector<std::string_view> words = split(lowered, " \t\r\n,;");
  std::erase(words, "then");
  if (words.size() == 1 && words.front() == "none") return {};
  const auto refusal = [&] {
    return InputError("{} is neither none nor like '3x32 at 1000000 then 4x64 at 8000000'",
                      quote(text));
  };
  if (words.empty() || words.size() % 3 != 0) throw refusal();
  if (words.size() > 3 * kMostStages) throw InputError("the limit is {} stages", kMostStages);
  GrowthSchedule schedule;
  for (std::size_t at = 0; at < words.size(); at += 3) {
    const std::vector<std::string_view> sizes = split(words[at], "x");
    if (sizes.size() != 2 || words[at + 1] != "at") throw refusal();
    schedule.push_back({parse_number(sizes[0], 0, INT32_MAX),
                        parse_number(sizes[1], 1, kMaxChannels),
                        parse_number<std::int64_t>(words[at + 2], 0, INT64_MAX)});
  }
  return schedule;
}

std::string to_string(const GrowthSchedule& schedule) {
  std::string text;
  for (const GrowthStage& stage : schedule) {
    text += fmt::format("{}{}x{} at {}", text.empty() ? "" : " then ", stage.depth, stage.channels,
                        stage.samples);
  }
  return text.empty() ? "none" : text;
}

NetShape shape_after(NetShape shape, const GrowthSchedule& schedule, std::int64_t samples) {
  int& depth = shape.*depth_of(shape.kind);
  for (const GrowthStage& stage : schedule) {
    if (samples < stage.samples) continue;
    depth = std::max(depth, stage.depth);
    shape.channels = std::max(shape.channels, stage.channels);
  }
  return shape;
}

void check_growth(const NetShape& shape, const GrowthSchedule& schedule) {
  for (const GrowthStage& stage : schedule) {
    const NetShape larger = shape_after(shape, schedule, stage.samples);
    for (const ShapeSize& size : sizes_of(shape.kind)) {
      if (larger.*size.member > size.most)
        throw InputError("{} has over the limit of {} {}", to_string(larger), size.most, size.name);
    }
    layout_of(larger);
  }
}

}  // namespace tengen
