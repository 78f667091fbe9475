// Implements Ranks over MPI. No call waits inside MPI, which would spin on a core for as long as
// the slowest rank takes. An error in MPI ends the job, as is its default.
#include <mpi.h>
#include <sched.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <numeric>
#include <thread>

#include "support/stopwatch.h"
#include "trainer/hardware/ranks.h"

namespace tengen {
namespace {

using namespace std::chrono_literals;

// A wait spins for about one training step, and then sleeps between polls.
constexpr double kSpinMilliseconds = 20;
constexpr auto kPollInterval = 500us;
constexpr auto kTick = 2ms;
constexpr int kTicksPerHeartbeat = 25;
// The timeout counts ticks and not the clock's time, so that a suspended job survives.
constexpr auto kTimeout = 30s;
constexpr int kAskTag = 1;
constexpr int kChunkTag = 2;

int count_of(std::size_t size) {
  if (size > INT_MAX) throw std::runtime_error("a message between ranks is over 2 GiB");
  return static_cast<int>(size);
}

Ranks::Seat find_seat() {
  Ranks::Seat seat;
  MPI_Comm_rank(MPI_COMM_WORLD, &seat.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &seat.ranks);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);

  MPI_Comm_rank(machine, &seat.local_rank);
  MPI_Comm_size(machine, &seat.local_ranks);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(seat.local_ranks);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  seat.core_sharers = static_cast<int>(
      std::ranges::count_if(all, [&](const cpu_set_t& cores) { return CPU_EQUAL(&cores, &own); }));
  return seat;
}

class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI does not allow threads");
    seat_ = find_seat();
    MPI_Comm_dup(MPI_COMM_WORLD, &heartbeat_);
    heartbeat_thread_ =
        std::jthread([this](const std::stop_token& failed) { run_heartbeat(failed); });
  }

  // After a failure the others may be waiting for this rank. Leaving without MPI_Finalize has the
  // launcher end them.
  ~MpiRanks() override {
    if (std::uncaught_exceptions() > 0) return;
    at_work_ = false;
    heartbeat_thread_.join();
    MPI_Comm_free(&heartbeat_);
    MPI_Finalize();
  }

  void sum(std::span<float> values) override {
    complete([&](MPI_Request* request) {
      MPI_Iallreduce(MPI_IN_PLACE, values.data(), count_of(values.size()), MPI_FLOAT, MPI_SUM,
                     MPI_COMM_WORLD, request);
    });
  }

  void broadcast_floats(std::span<float> values) override {
    broadcast_bytes(std::as_writable_bytes(values));
  }

  std::string broadcast(std::string bytes) override {
    std::uint64_t size = bytes.size();
    broadcast_bytes(std::as_writable_bytes(std::span(&size, 1)));
    bytes.resize(size);
    broadcast_bytes(std::as_writable_bytes(std::span(bytes)));
    return bytes;
  }

  std::vector<std::string> gather(std::string bytes) override {
    const int size = count_of(bytes.size());
    std::vector<int> sizes(seat_.ranks);
    complete([&](MPI_Request* request) {
      MPI_Iallgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, request);
    });
    std::string joined(count_of(std::reduce(sizes.begin(), sizes.end(), std::size_t{0})), '\0');
    std::vector<int> offsets(seat_.ranks);
    std::exclusive_scan(sizes.begin(), sizes.end(), offsets.begin(), 0);
    complete([&](MPI_Request* request) {
      MPI_Iallgatherv(bytes.data(), size, MPI_BYTE, joined.data(), sizes.data(), offsets.data(),
                      MPI_BYTE, MPI_COMM_WORLD, request);
    });
    std::vector<std::string> parts(seat_.ranks);
    for (int rank = 0; rank < seat_.ranks; ++rank)
      parts[rank] = joined.substr(offsets[rank], sizes[rank]);
    return parts;
  }

 private:
  using Pair = std::array<int, 2>;

  Chunk ask_leader(int round, int count) override {
    if (leads()) {
      const std::scoped_lock held(lock_);
      return next_chunk(round, count);
    }
    const Pair question = {round, count};
    Pair answer{};
    complete([&](MPI_Request* request) {
      MPI_Isend(question.data(), 2, MPI_INT, 0, kAskTag, MPI_COMM_WORLD, request);
    });
    complete([&](MPI_Request* request) {
      MPI_Irecv(answer.data(), 2, MPI_INT, 0, kChunkTag, MPI_COMM_WORLD, request);
    });
    return {round, answer[0], answer[1]};
  }

  void answer_requests() {
    while (true) {
      int has_come = 0;
      MPI_Status from;
      MPI_Iprobe(MPI_ANY_SOURCE, kAskTag, MPI_COMM_WORLD, &has_come, &from);
      if (has_come == 0) return;
      Pair question{};
      MPI_Recv(question.data(), 2, MPI_INT, from.MPI_SOURCE, kAskTag, MPI_COMM_WORLD, &from);
      const Chunk chunk = next_chunk(question[0], question[1]);
      const Pair answer = {chunk.next, chunk.end};
      MPI_Send(answer.data(), 2, MPI_INT, from.MPI_SOURCE, kChunkTag, MPI_COMM_WORLD);
    }
  }

  // Many times a second, all ranks tell each other whether they want to stop and whether they are
  // still at work. That also shows that none is lost.
  void run_heartbeat(const std::stop_token& failed) {
    MPI_Request request = MPI_REQUEST_NULL;
    for (int ticks = 0; !failed.stop_requested(); std::this_thread::sleep_for(kTick)) {
      if (++ticks * kTick > kTimeout) give_up();
      const std::scoped_lock held(lock_);
      const bool is_over = has_ended(request);
      if (leads()) answer_requests();
      if (!is_over) continue;
      const auto [any_stops, any_works] = status_;
      if (any_stops != 0) request_stop();
      if (any_works == 0) return;
      if (ticks < kTicksPerHeartbeat) continue;
      ticks = 0;
      status_ = {stop_token().stop_requested() ? 1 : 0, at_work_ ? 1 : 0};
      MPI_Iallreduce(MPI_IN_PLACE, status_.data(), 2, MPI_INT, MPI_MAX, heartbeat_, &request);
    }
  }

  [[noreturn]] void give_up() const {
    std::cerr << "tengen: rank " + std::to_string(seat_.rank) + " has not heard from another for " +
                     std::to_string(kTimeout.count()) +
                     " s, and ends the job; the last saved generation is kept\n";
    std::_Exit(1);
  }

  static bool has_ended(MPI_Request& request) {
    int ended = 0;
    MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
    return ended != 0;
  }

  void complete(const std::function<void(MPI_Request*)>& begin) {
    MPI_Request request = MPI_REQUEST_NULL;
    std::unique_lock held(lock_);
    begin(&request);
    for (const Stopwatch clock; !has_ended(request); held.lock()) {
      held.unlock();
      if (clock.milliseconds() < kSpinMilliseconds) {
        std::this_thread::yield();
      } else {
        std::this_thread::sleep_for(kPollInterval);
      }
    }
  }

  void broadcast_bytes(std::span<std::byte> bytes) {
    complete([&](MPI_Request* request) {
      MPI_Ibcast(bytes.data(), count_of(bytes.size()), MPI_BYTE, 0, MPI_COMM_WORLD, request);
    });
  }

  // This lock is held for every MPI call while the heartbeat thread runs, and for handing out
  // chunks.
  std::mutex lock_;
  MPI_Comm heartbeat_ = MPI_COMM_NULL;
  Pair status_ = {0, 1};
  std::atomic<bool> at_work_ = true;
  std::jthread heartbeat_thread_;
};

}  // namespace
}  // namespace tengen

tengen::Ranks* tengen_join_mpi() { return std::make_unique<tengen::MpiRanks>().release(); }
