# What the self-contained engines and the static page are built with, besides a compiler. Of the
# libraries they use only the headers, which suit any system.
name: tengen-standalone
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4.*
  - ninja=1.13.*
  - libhwy=1.4.*
  - eigen=5.0.*
  - nlohmann_json=3.12.*
  - fmt=12.1.*
  - fast_float=8.*
