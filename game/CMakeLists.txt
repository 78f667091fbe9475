tengen_library(
  game
  SOURCES board.cpp check.cpp notation.cpp position.cpp protocol_notation.cpp random_opening.cpp rules.cpp
          symmetry.cpp
          games/caro.cpp games/connect4.cpp games/connect6.cpp games/games.cpp games/gomoku.cpp games/renju.cpp
          plugin/plugin.cpp plugin/plugin_mechanics.cpp
          records/move_lists.cpp records/psq.cpp records/record.cpp records/record_file.cpp records/sgf.cpp
          records/sgf_syntax.cpp
  USES support)
if(NOT TENGEN_STANDALONE)
  target_sources(tengen_game PRIVATE plugin/loading.cpp records/record_writer.cpp)
endif()
