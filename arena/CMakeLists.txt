tengen_library(
  arena
  SOURCES event.cpp openings.cpp pairing.cpp pairing_json.cpp pool.cpp progress.cpp rating.cpp report.cpp
          sharp_openings.cpp sprt.cpp spsa.cpp standings.cpp strengths.cpp tournament.cpp tuner.cpp
  USES players
  PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
# The games' hot code is elsewhere, and the matrix and JSON libraries are slow to optimise.
target_compile_options(tengen_arena PRIVATE $<$<CONFIG:Release>:-O1>)
