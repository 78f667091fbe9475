#include "search/prover/choice_cache.h"

#include <algorithm>

namespace tengen {
namespace {

constexpr std::size_t kChoicesPerSlot = 16;

}  // namespace

ChoiceCache::ChoiceCache(std::size_t bytes)
    : slots_(std::max<std::size_t>(bytes / (sizeof(Slot) + kChoicesPerSlot * sizeof(Choice)),
                                   kMaxPoints)),
      ring_size_(slots_.size() * kChoicesPerSlot) {
  ring_.reserve(ring_size_);
}

void ChoiceCache::clear() {
  slots_.clear();
  head_ = 0;
}

bool ChoiceCache::find(std::uint64_t key, Choices& choices) const {
  const Slot& slot = slots_[key % slots_.size()];
  if (slot.key != key || head_ - slot.start > ring_size_) return false;
  for (const Choice& choice : std::span(ring_).subspan(slot.start % ring_size_, slot.count))
    choices.push_back(choice);
  return true;
}

void ChoiceCache::store(std::uint64_t key, std::span<const Choice> choices) {
  const std::size_t room = ring_size_ - head_ % ring_size_;
  if (room < choices.size()) head_ += room;
  Slot& slot = slots_[key % slots_.size()];
  slot.key = key;
  slot.start = head_;
  slot.count = choices.size();
  ring_.resize(std::max<std::size_t>(ring_.size(), head_ % ring_size_ + choices.size()));
  std::ranges::copy(choices, ring_.data() + head_ % ring_size_);
  head_ += choices.size();
}

}  // namespace tengen
