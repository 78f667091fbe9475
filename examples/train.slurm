#!/usr/bin/env bash
# Trains on four machines, with one rank on each that uses all its cores. Submit it from a clone that
# every machine can see, after one `scripts/run --version` there has built it:
#
#   sbatch examples/train.slurm
#
# Only rank 0's machine needs to reach the run's directory. Submitting it again resumes the run.
#SBATCH --job-name=tengen
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --time=02:00:00
set -eu

# The conda route builds with MPICH, and the Debian route with Open MPI.
mpi=pmi2
if scripts/mpiexec --version | grep -qi 'open-mpi'; then mpi=pmix; fi

# A generation needs several games for each core, and a batch at least 16 samples.
# For GPUs: TENGEN_CUDA=1, a task for each card with --gpus-per-task=1, and gomoku-gpu --device cuda.
srun --mpi="$mpi" --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  scripts/run train gomoku-strong --minutes 115 --set selfplay.games=512 --set learner.batch=2048
