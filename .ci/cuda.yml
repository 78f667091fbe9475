# What .ci/cuda needs of the CUDA toolkit: nvcc and headers. They are installed without their
# dependencies, which are gigabytes of libraries.
name: tengen-cuda-headers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cuda-nvvm-dev_linux-64=13.0.*
  - cuda-nvcc-tools=13.0.*
  - cuda-nvcc-dev_linux-64=13.0.*
  - cuda-nvvm-tools=13.0.*
  - cuda-nvvm-impl=13.0.*
  - cuda-crt-dev_linux-64=13.0.*
  - cuda-cudart-dev_linux-64=13.0.*
  - cuda-cccl_linux-64=13.0.*
  - libcublas-dev=13.*
  - libcusolver-dev=12.*
  - libcusparse-dev=12.*
