tengen_library(
  arena
  SOURCES openings.cpp outside/child_process.cpp outside/outside_player.cpp player_spec.cpp rating.cpp report.cpp roster.cpp standings.cpp tournament.cpp
  USES model
  PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
