# The compiler of scripts/fuzz. The libraries come from the project's own environment.
name: tengen-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.*
  - compiler-rt=22.1.*
  # Clang looks for the C++ headers beside the newest libgcc, so these two must agree.
  - libgcc-devel_linux-64=14.*
  - libstdcxx-devel_linux-64=14.*
