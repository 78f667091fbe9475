#include "model/pairs/fused/launcher.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

#include <cstring>
#include <numeric>

#include "model/pairs/fused/backward.h"
#include "model/pairs/plan.h"
#include "model/sites/definition.h"

namespace tengen::pairs::fused {
namespace {

static_assert(kLinksOfASite == kMostPairsOfASite && sizeof(SitePair) == sizeof(Pair));

int offset_of(const Layout& layout, const std::string& name) {
  const TensorSpec* const spec = layout.find(name);
  return spec != nullptr ? static_cast<int>(spec->offset) : -1;
}

// The first `count` of its entries. With some to spare, it seldom has to grow again.
at::Tensor reserved(at::Tensor& buffer, std::int64_t count, const at::TensorOptions& options) {
  if (!buffer.defined() || buffer.size(0) < count) {
    buffer.reset();
    buffer = at::empty({count + count / 4}, options);
  }
  return buffer.narrow(0, 0, count);
}

}  // namespace

Program::Program(const Net& net, const Device& device) : plan_(plan_of(net.shape)) {
  use_this_thread_only();
  const Layout& layout = plan_.layout;
  std::vector<Step> steps;
  const at::Tensor sources = at::arange(static_cast<std::int64_t>(layout.size));
  for (const sites::Step& step : plan_.steps) {
    const TensorSpec* const matrix = layout.find(step.name + ".weight");
    int& floats = step.is_per_site ? job_.site_floats : job_.position_floats;
    steps.push_back({step.operation, step.is_per_site, step.clips, step.width, step.input,
                     step.residual, step.context,
                     offset_of(layout, matrix != nullptr ? matrix->name : step.name),
                     offset_of(layout, step.name + ".bias"), floats});
    floats += (step.width + 3) / 4 * 4;
    if (matrix == nullptr) continue;
    const at::Tensor places = sources.narrow(0, matrix->offset, matrix->size);
    places.copy_(places.view(matrix->shape).t().flatten().clone());
  }
  const at::Device there = torch_device(device);
  sources_ = sources.to(there);
  steps_ = at::from_blob(steps.data(), {std::ssize(std::as_bytes(std::span(steps)))}, at::kByte)
               .clone()
               .to(there);
  std::vector<int> patterns(pattern_count(net.rules));
  std::iota(patterns.begin(), patterns.end(), 0);
  readings_ = sites::readings_of(net.rules, patterns).to(there);
  job_.steps = static_cast<const Step*>(steps_.data_ptr());
  job_.step_count = static_cast<int>(steps.size());
  job_.logits_step = plan_.logits;
  job_.value_step = plan_.value;
  job_.value_loss_weight = kValueLossWeight;
}

Program::Loaded Program::load(const at::Tensor& weights) const {
  Weights named;
  for (const TensorSpec& spec : plan_.layout.tensors) {
    if (spec.name.starts_with("pattern."))
      named[spec.name] = weights.narrow(0, spec.offset, spec.size).view(spec.shape);
  }
  const Loaded loaded{weights, weights.detach().index_select(0, sources_),
                      sites::table_of(plan_, named, readings_).contiguous()};
  // Other streams are about to read them, and a copy waits for all that came before it.
  loaded.transposed[0].item();
  return loaded;
}

Job Program::job_for(const Loaded& loaded) const {
  Job job = job_;
  job.weights = loaded.weights.data_ptr<float>();
  job.transposed = loaded.transposed.data_ptr<float>();
  job.table = loaded.table.data_ptr<float>();
  return job;
}

Launcher::Launcher(const NetShape& shape, const Rules& rules, const Device& device, Urgency urgency)
    : reader_(rules, shape.sites),
      device_(torch_device(device)),
      lane_(device.gpu ? gpu_lane(*device.gpu, urgency) : [](const auto& work) { work(); }) {}

void Launcher::clear() {
  entries_.clear();
  sites_.clear();
  pairs_.clear();
}

std::pair<const Reading&, std::span<Site>> Launcher::add(const Observation& observation,
                                                         float value) {
  reader_.read(observation, reading_);
  const std::span<const Pair> pairs = reading_.pairs();
  entries_.push_back({static_cast<int>(sites_.size()), reading_.count,
                      static_cast<int>(pairs_.size()), static_cast<int>(pairs.size()), value});
  pairs_.insert(pairs_.end(), pairs.begin(), pairs.end());
  sites_.resize(sites_.size() + reading_.count);
  const std::span added = std::span(sites_).last(reading_.count);
  for (int site = 0; site < reading_.count; ++site) {
    std::ranges::copy(reading_.patterns[site], added[site].patterns);
    added[site].is_forbidden = observation.forbidden.contains(reading_.points[site]);
  }
  return {reading_, added};
}

std::span<const float> Launcher::run(Job job) {
  if (entries_.empty()) return {};
  const std::array parts = {std::as_bytes(std::span(entries_)), std::as_bytes(std::span(sites_)),
                            std::as_bytes(std::span(pairs_))};
  const std::int64_t bytes = std::ssize(parts[0]) + std::ssize(parts[1]) + std::ssize(parts[2]);
  const bool learns = job.gradient != nullptr;
  const std::int64_t answers = learns ? 0 : std::ssize(sites_) + std::ssize(entries_);
  lane_([&] {
    const auto here = at::TensorOptions().pinned_memory(device_.is_cuda());
    const at::TensorOptions there(device_);
    const at::Tensor packed = reserved(packed_, bytes, here.dtype(at::kByte));
    for (auto* to = static_cast<std::byte*>(packed.data_ptr()); const auto& part : parts)
      to = std::ranges::copy(part, to).out;
    const at::Tensor batch = reserved(batch_, bytes, there.dtype(at::kByte));
    batch.copy_(packed, /*non_blocking=*/true);

    job.entry_count = static_cast<int>(entries_.size());
    job.entries = static_cast<const Entry*>(batch.data_ptr());
    job.sites = reinterpret_cast<const Site*>(job.entries + entries_.size());
    job.pairs = reinterpret_cast<const SitePair*>(job.sites + sites_.size());
    job.room = reserved(room_, room_before(job, job.entry_count, std::ssize(sites_)), there)
                   .data_ptr<float>();
    const at::Tensor results = reserved(results_, answers, there);
    job.logits = results.data_ptr<float>();
    if (!learns) job.values = job.logits + sites_.size();
    if (device_.is_cuda()) {
      launch_kernel(job);
    } else {
      for (int entry = 0; entry < job.entry_count; ++entry)
        learns ? learn_entry(job, entry) : play_entry(job, entry);
    }
    reserved(answers_, answers, here).copy_(results, /*non_blocking=*/true);
  });
  return {answers_.data_ptr<float>(), static_cast<std::size_t>(answers)};
}

}  // namespace tengen::pairs::fused
