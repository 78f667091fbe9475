#include "search/prover/proof_table.h"

#include <algorithm>

#include "support/random.h"

namespace tengen {
namespace {

struct PackedState {
  float proof_number;
  std::uint32_t stones : 10;
  std::uint32_t slot : 10;
  std::uint32_t node_bits : 8;
  std::uint32_t age : 4;
};
static_assert(Point::kSlots <= 1 << 10);

// In replacement, a win counts as if its nodes had doubled this many times.
constexpr int kWinBonus = 3;

}  // namespace

std::uint64_t proof_key(const Position& position, Color attacker, Point move) {
  if (!position.rules().is_free()) return position.hash() ^ scramble(1 + index_of(attacker));
  const int next = position.move_count() + (move ? 1 : 0);
  // Who plays the next two stones tells whose turn it is, and how much of it is left.
  const int turn = 2 * index_of(position.mover_of(next)) + index_of(position.mover_of(next + 1));
  return position.board().hash() ^ (move ? Board::stone_key(move, position.to_move()) : 0) ^
         scramble(1 + 2 * turn + index_of(attacker));
}

ProofTable::ProofTable(std::size_t bytes)
    : buckets_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 1, std::size_t{1} << 31)) {}

void ProofTable::clear() {
  buckets_.clear();
  age_ = 0;
}

std::optional<ProofState> ProofTable::find(std::uint64_t key) const {
  for (const Entry& entry : buckets_[bucket_of(key)].entries) {
    const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
    if ((entry.check.load(std::memory_order_relaxed) ^ data) != key) continue;
    const auto packed = std::bit_cast<PackedState>(data);
    return ProofState{packed.proof_number, static_cast<int>(packed.stones),
                      Point::from_slot(packed.slot)};
  }
  return std::nullopt;
}

void ProofTable::store(std::uint64_t key, const ProofState& state, std::int64_t nodes) {
  PackedState fresh{};
  fresh.proof_number = state.proof_number;
  fresh.stones = state.stones;
  fresh.slot = state.move.slot();
  fresh.node_bits =
      std::bit_width(static_cast<std::uint64_t>(nodes) + 1) + (state.wins() ? kWinBonus : 0);
  fresh.age = age_;

  auto& entries = buckets_[bucket_of(key)].entries;
  Entry* place = entries.data();
  int least_worth = std::numeric_limits<int>::max();
  for (Entry& entry : entries) {
    const std::uint64_t data = entry.data.load(std::memory_order_relaxed);
    const auto old = std::bit_cast<PackedState>(data);
    if ((entry.check.load(std::memory_order_relaxed) ^ data) == key) {
      if (old.proof_number == 0 && (!state.wins() || old.stones <= fresh.stones)) return;
      fresh.node_bits = std::max<int>(fresh.node_bits, +old.node_bits);
      place = &entry;
      break;
    }
    const int turns_old = (fresh.age - old.age) & 15;
    const int worth = data == 0 ? std::numeric_limits<int>::min()
                                : static_cast<int>(old.node_bits) - 2 * turns_old;
    if (worth < least_worth) std::tie(least_worth, place) = std::pair(worth, &entry);
  }
  const auto data = std::bit_cast<std::uint64_t>(fresh);
  place->data.store(data, std::memory_order_relaxed);
  place->check.store(key ^ data, std::memory_order_relaxed);
}

}  // namespace tengen
