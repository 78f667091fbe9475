tengen_library(
  players
  SOURCES clock.cpp entrant.cpp ladder.cpp outside/child_process.cpp outside/outside_player.cpp
          player_spec.cpp roster.cpp
  USES model)
set(nets gomoku standard renju connect6)
list(TRANSFORM nets REPLACE ".+" "${PROJECT_SOURCE_DIR}/nets/ladder/\\0.safetensors")
tengen_embed(tengen_players ladder_nets ${nets})
