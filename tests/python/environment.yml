# What builds, tests and lints the Python package, and reads the files that Tengen exports.
name: tengen-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11.*
  - pip
  - nanobind=2.12.*
  - scikit-build-core=1.1.*
  - numpy=2.*
  - pytorch=2.13.*=cpu*
  - onnx=1.22.*
  - onnxruntime=1.26.*=*cpu
  - tensorboard=2.20.*
  # The program tensorboard imports pkg_resources, which later versions lack.
  - setuptools=80.*
  - pytest=9.*
  - ruff=0.16.*
  - mypy=2.3.*
