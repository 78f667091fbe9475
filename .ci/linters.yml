# The tools of .ci/run. The linters are pinned because their verdicts change between versions.
name: tengen-linters
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.*
  - clang=22.1.*
  - shellcheck=0.11.*
  - nodejs=22.*
  - ccache=4.*
