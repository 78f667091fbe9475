// A least-recently-used (LRU) cache whose keys are random and cannot be guessed.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <random>

namespace tengen::web {

// This class is thread-safe.
template <class Item>
class LruCache {
 public:
  LruCache(std::size_t most_items, std::size_t most_weight)
      : most_items_(most_items), most_weight_(most_weight) {}

  // Returns the item's key. The newest item is never evicted, whatever it weighs.
  std::string add(std::shared_ptr<Item> item, std::size_t weight) {
    std::random_device random;
    std::string name = fmt::format("{:08x}{:08x}", random(), random());
    const std::scoped_lock held(lock_);
    entries_.push_front({name, std::move(item), weight});
    weight_ += weight;
    while (entries_.size() > most_items_ || (weight_ > most_weight_ && entries_.size() > 1)) {
      weight_ -= entries_.back().weight;
      entries_.pop_back();
    }
    return name;
  }

  // Returns null once the item has been evicted.
  std::shared_ptr<Item> find(std::string_view name) {
    const std::scoped_lock held(lock_);
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->item;
  }

 private:
  struct Entry {
    std::string name;
    std::shared_ptr<Item> item;
    std::size_t weight;
  };

  std::size_t most_items_;
  std::size_t most_weight_;
  std::size_t weight_ = 0;
  std::mutex lock_;
  // The most recently used entry comes first.
  std::list<Entry> entries_;
};

}  // namespace tengen::web
