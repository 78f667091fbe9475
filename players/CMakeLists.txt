tengen_library(
  players
  SOURCES entrant.cpp outside/child_process.cpp outside/outside_player.cpp player_spec.cpp roster.cpp
  USES model)
