# The compiler of scripts/fuzz. The libraries come from the project's own environment.
name: tengen-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.*
  - compiler-rt=22.1.*
  - libstdcxx-devel_linux-64=14.*
