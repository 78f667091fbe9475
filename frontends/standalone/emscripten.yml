# The compiler of the static page's engine.
name: tengen-emscripten
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - python=3.13.*
  - nodejs=22.*
