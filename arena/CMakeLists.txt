tengen_library(
  arena
  SOURCES evaluation.cpp event.cpp match_folder.cpp match_record.cpp pairing.cpp pairing_json.cpp pool.cpp
          progress.cpp rating.cpp report.cpp sprt.cpp spsa.cpp standings.cpp strengths.cpp tournament.cpp
          tuner.cpp uncertainty.cpp
          openings/balanced_openings.cpp openings/book_making.cpp openings/judge.cpp openings/listed_openings.cpp
          openings/opening_choice.cpp openings/openings.cpp openings/random_openings.cpp openings/sharp_openings.cpp
  USES players
  PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
# The games' hot code is elsewhere, and the matrix and JSON libraries are slow to optimise.
target_compile_options(tengen_arena PRIVATE $<$<CONFIG:Release>:-O1>)

set(books gomoku standard renju connect6)
list(TRANSFORM books REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/openings/books/\\0.txt")
tengen_embed(tengen_arena books ${books})
install(FILES ${books} DESTINATION "${CMAKE_INSTALL_DATADIR}/tengen/openings")
