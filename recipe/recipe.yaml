# A conda package of this checkout: rattler-build build --recipe recipe --channel conda-forge
package:
  name: tengen
  version: 0.1.0

source:
  path: ..

build:
  number: 0
  skip: not linux
  dynamic_linking:
    overlinking_behavior: error
  script:
    - cmake -B package-build -G Ninja $CMAKE_ARGS -DBUILD_TESTING=OFF -DTENGEN_PYTHON="$SP_DIR" -DPython_EXECUTABLE="$PYTHON"
    - cmake --build package-build --parallel "$CPU_COUNT"
    - cmake --install package-build

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.25
    - ninja
  host:
    - cli11 2.7.*
    - cpp-httplib 0.43.*
    - eigen 5.0.*
    - fmt 12.1.*
    - libhwy 1.4.*
    - libiconv 1.*
    - libtorch 2.14.* cpu*
    - libzip 1.*
    - mpich 5.0.*
    - nanobind 2.12.*
    - ncurses 6.*
    - nlohmann_json 3.12.*
    - pugixml 1.15.*
    - python
    - yaml-cpp 0.8.*
    - zstd 1.5.*
  run:
    - numpy >=1.23
    - python

tests:
  - script:
      - tengen train tictactoe --generations 2
      - mpiexec -n 2 tengen train tictactoe --generations 4
      - tengen eval runs/tictactoe,nodes=32 random --games 4
      - printf 'START 15\nBEGIN\n' | pbrain-tengen
      - python -c "import tengen; tengen.train('tictactoe', generations=5); print(tengen.Player('runs/tictactoe').choose(tengen.Game('tictactoe')))"

about:
  summary: AlphaZero-style self-play training for Gomoku, Renju and Connect6
  license: MIT
  license_file: LICENSE
