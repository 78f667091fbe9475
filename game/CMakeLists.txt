tengen_library(
  game
  SOURCES board.cpp notation.cpp position.cpp random_opening.cpp renju.cpp rules.cpp symmetry.cpp
  USES support)
