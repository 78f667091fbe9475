tengen_library(
  arena
  SOURCES openings.cpp rating.cpp report.cpp standings.cpp tournament.cpp
  USES players
  PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
