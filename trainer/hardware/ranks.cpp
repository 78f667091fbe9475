#include "trainer/hardware/ranks.h"

#include <array>
#include <cstdlib>
#include <thread>
#include <utility>

#include "support/error.h"
#include "support/parallel.h"
#include "support/platform/shared_library.h"
#include "support/platform/system.h"
#include "support/text.h"

namespace tengen {
namespace {

// In these variables MPICH's launcher, Open MPI's and Slurm's srun say how many processes they have
// started.
constexpr std::array kSizeVariables = {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"};

constexpr std::string_view kSlurmLaunch = "srun --mpi=pmi2 with MPICH or --mpi=pmix with Open MPI";

// NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment meanwhile.
bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

// Returns a text such as "PMI_SIZE=4", or an empty one for a process on its own.
std::string launch_size() {
  for (const char* const name : kSizeVariables) {
    if (const char* const value = std::getenv(name))
      return to_number<int>(value) > 1 ? fmt::format("{}={}", name, value) : "";
  }
  return "";
}
// NOLINTEND(concurrency-mt-unsafe)

// Merely loading an MPI library can take half a second and take over signals, so it is a module
// that only ranks load.
std::shared_ptr<Ranks> load_mpi() {
  void* const join = at_place("this is one of several ranks, but Tengen was built without MPI", [] {
    return load_symbol(TENGEN_MPI_MODULE, "tengen_join_mpi", Symbols::Shared);
  });
  return std::shared_ptr<Ranks>(reinterpret_cast<decltype(&tengen_join_mpi)>(join)());
}

}  // namespace

std::shared_ptr<Ranks> join_ranks(const Notify& notify) {
  const std::string size = launch_size();
  if (size.empty()) return std::make_shared<Ranks>();
  // A step's tasks may each have a run of their own.
  if (size.starts_with("SLURM") && !is_set("PMI_RANK") && !is_set("PMIX_RANK")) {
    notify(fmt::format(
        "{}, but the step has no MPI, so this task trains alone; for one run of them all, use {}",
        size, kSlurmLaunch));
    return std::make_shared<Ranks>();
  }
  std::shared_ptr<Ranks> ranks = load_mpi();
  if (ranks->seat().ranks == 1) {
    throw InputError(
        "{}, but this rank cannot find the others: the launcher is not for the MPI that Tengen was "
        "built with; use scripts/mpiexec, or {}",
        size, kSlurmLaunch);
  }
  // By default Open MPI binds each of two ranks to one core, which may have two hardware threads.
  const int cores = available_cores();
  if (size.starts_with("OMPI") && ranks->leads() && cores <= 2 &&
      std::cmp_less(cores * ranks->seat().local_ranks, std::thread::hardware_concurrency())) {
    notify("each rank is bound to one core; give mpiexec --bind-to none, as scripts/mpiexec does");
  }
  return ranks;
}

}  // namespace tengen
