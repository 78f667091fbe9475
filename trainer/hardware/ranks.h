// The processes that share one training run. This class is a process on its own; mpi_ranks.cpp has
// the same for many. Rank 0 leads.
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
    // The same, among the ranks on this machine.
    int local_rank = 0;
    int local_ranks = 1;
    // The ranks that may run on this one's cores, itself included.
    int core_sharers = 1;
  };

  virtual ~Ranks() = default;

  const Seat& seat() const { return seat_; }
  bool leads() const { return seat_.rank == 0; }

  // Every rank must make the same calls of these four, in the same order.

  // Replaces each value by its sum over the ranks.
  virtual void sum(std::span<float> /*values*/) {}
  // Replaces the values by the leader's.
  virtual void follow(std::span<float> /*values*/) {}
  // The leader's bytes.
  virtual std::string broadcast(std::string bytes) { return bytes; }
  // Each rank's bytes, in order of rank.
  virtual std::vector<std::string> gather(std::string bytes) { return {std::move(bytes)}; }

  // Deals out the numbers below `count`, each once, to whichever thread of whichever rank asks
  // first. After that it gives `count`. A new `round` deals them all again.
  int take_number(int round, int count) {
    const std::scoped_lock held(hand_lock_);
    if (round != hand_.round || (hand_.next == hand_.end && hand_.end < count))
      hand_ = ask_leader(round, count);
    return hand_.next < hand_.end ? hand_.next++ : count;
  }

  // The token fires on every rank soon after any has made the request.
  void request_stop() { stop_.request_stop(); }
  std::stop_token stop_token() const { return stop_.get_token(); }

 protected:
  struct Hand {
    int round = -1;
    int next = 0;
    int end = 0;
  };

  // Hands get smaller towards the end, so that few are asked for and all ranks finish together
  // (Polychronopoulos and Kuck, "Guided self-scheduling", 1987).
  Hand deal(int round, int count) {
    if (round != dealt_.round) dealt_ = {round, 0, 0};
    const int left = count - dealt_.end;
    const int size = std::min(left, std::max(1, left / (2 * seat_.ranks)));
    return dealt_ = {round, dealt_.end, dealt_.end + size};
  }
  virtual Hand ask_leader(int round, int count) { return deal(round, count); }

  Seat seat_;

 private:
  std::stop_source stop_;
  std::mutex hand_lock_;
  Hand hand_;
  // On the leader: the last hand that any rank got.
  Hand dealt_;
};

// Joins the other ranks if an MPI launcher started this process. Call it once. `notify` is told
// where the launch is likely not what was meant.
std::shared_ptr<Ranks> join_ranks(const Notify& notify);

}  // namespace tengen

// What the MPI module exports. The caller owns the result.
extern "C" tengen::Ranks* tengen_join_mpi();
