tengen_library(
  game
  SOURCES board.cpp check.cpp drawing.cpp mechanics.cpp moves.cpp notation.cpp opening_rule.cpp position.cpp
          protocol_notation.cpp random_opening.cpp rules.cpp symmetry.cpp
          games/caro.cpp games/connect4.cpp games/connect6.cpp games/games.cpp games/go.cpp
          games/gomoku.cpp games/othello.cpp games/renju.cpp
          plugin/board_game_mechanics.cpp plugin/placement_mechanics.cpp plugin/plugin.cpp
          records/contest.cpp records/list_files.cpp records/marks.cpp records/merged_library.cpp
          records/move_lists.cpp records/obf.cpp records/playok.cpp records/pons.cpp
          records/positions.cpp records/properties.cpp records/psq.cpp records/rec.cpp records/record.cpp
          records/record_encoder.cpp records/record_file.cpp records/renlib.cpp records/sgf.cpp
          records/sgf_rules.cpp records/sgf_syntax.cpp records/texts.cpp records/timed_moves.cpp records/tree.cpp
  USES support)
if(TENGEN_STANDALONE)
  target_sources(tengen_game PRIVATE records/no_rif.cpp)
else()
  target_sources(tengen_game PRIVATE plugin/loading.cpp records/record_writer.cpp records/rif.cpp)
  target_link_libraries(tengen_game PRIVATE pugixml::pugixml)
endif()
