#include "cluster/ranks.h"

#include <dlfcn.h>

#include <array>
#include <cstdlib>

#include "support/error.h"
#include "support/text.h"

namespace tengen {
namespace {

// Where MPICH's launcher, Open MPI's and Slurm's srun say how many processes they have started.
constexpr std::array kSizeVariables = {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"};

// NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment or loads a library meanwhile.
int processes_launched() {
  for (const char* const name : kSizeVariables) {
    if (const char* const value = std::getenv(name)) return to_number<int>(value).value_or(1);
  }
  return 1;
}

// Merely loading an MPI library can take half a second and take over signals, so it is a module
// that only ranks load.
std::shared_ptr<Ranks> load_mpi() {
  void* const module = dlopen(TENGEN_MPI_MODULE, RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr) {
    throw InputError("this is one of several ranks, but Tengen was built without MPI ({})",
                     dlerror());
  }
  const auto join = reinterpret_cast<decltype(&tengen_join_mpi)>(dlsym(module, "tengen_join_mpi"));
  return std::shared_ptr<Ranks>(join());
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace

std::shared_ptr<Ranks> join_ranks() {
  if (processes_launched() == 1) return std::make_shared<Ranks>();
  std::shared_ptr<Ranks> ranks = load_mpi();
  if (ranks->seat().ranks == 1) {
    throw InputError(
        "this rank cannot find the others: the launcher is not for the MPI that Tengen was built "
        "with; use scripts/mpiexec, or srun --mpi=pmi2");
  }
  return ranks;
}

}  // namespace tengen
