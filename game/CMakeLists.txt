tengen_library(
  game
  SOURCES board.cpp notation.cpp position.cpp protocol_notation.cpp random_opening.cpp renju.cpp rules.cpp
          records/psq.cpp records/record.cpp records/record_file.cpp records/sgf.cpp
          records/sgf_syntax.cpp symmetry.cpp
  USES support)
