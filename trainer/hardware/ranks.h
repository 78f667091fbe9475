// The processes that share one training run. This class implements a single process, and
// mpi_ranks.cpp several. Rank 0 is the leader.
#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "support/notify.h"

namespace tengen {

class Ranks {
 public:
  struct Seat {
    int rank = 0;
    int ranks = 1;
    // The rank's number and the count, among the ranks on this machine.
    int local_rank = 0;
    int local_ranks = 1;
    // The number of ranks that may run on this one's cores, itself included.
    int core_sharers = 1;
  };

  virtual ~Ranks() = default;

  const Seat& seat() const { return seat_; }
  bool leads() const { return seat_.rank == 0; }

  // The collective operations. Every rank must make the same calls in the same order.

  // Replaces each value by its sum over the ranks.
  virtual void sum(std::span<float> /*values*/) {}
  // Replaces the values by the leader's.
  virtual void broadcast_floats(std::span<float> /*values*/) {}
  // Returns the leader's bytes.
  virtual std::string broadcast(std::string bytes) { return bytes; }
  // Returns each rank's bytes, in order of rank.
  virtual std::vector<std::string> gather(std::string bytes) { return {std::move(bytes)}; }

  // Hands out the numbers below `count`, each once, to whichever thread of whichever rank asks
  // first. After that it returns `count`. A new `round` starts again from 0.
  int take_number(int round, int count) {
    const std::scoped_lock held(chunk_lock_);
    if (round != chunk_.round || (chunk_.next == chunk_.end && chunk_.end < count))
      chunk_ = ask_leader(round, count);
    return chunk_.next < chunk_.end ? chunk_.next++ : count;
  }

  // The token fires on every rank soon after any has made the request.
  void request_stop() { stop_.request_stop(); }
  std::stop_token stop_token() const { return stop_.get_token(); }

 protected:
  struct Chunk {
    int round = -1;
    int next = 0;
    int end = 0;
  };

  // Chunks get smaller towards the end, so that few are asked for and all ranks finish together
  // (Polychronopoulos and Kuck, "Guided self-scheduling", 1987).
  Chunk next_chunk(int round, int count) {
    if (round != last_chunk_.round) last_chunk_ = {round, 0, 0};
    const int left = count - last_chunk_.end;
    const int size = std::min(left, std::max(1, left / (2 * seat_.ranks)));
    return last_chunk_ = {round, last_chunk_.end, last_chunk_.end + size};
  }
  virtual Chunk ask_leader(int round, int count) { return next_chunk(round, count); }

  Seat seat_;

 private:
  std::stop_source stop_;
  std::mutex chunk_lock_;
  Chunk chunk_;
  // The leader keeps the last chunk that any rank got.
  Chunk last_chunk_;
};

// Joins the other ranks if an MPI launcher started this process. Call it once. `notify` is told
// where the launch is likely not what was meant.
std::shared_ptr<Ranks> join_ranks(const Notify& notify);

}  // namespace tengen

// The MPI module exports this function. The caller owns the result.
extern "C" tengen::Ranks* tengen_join_mpi();
