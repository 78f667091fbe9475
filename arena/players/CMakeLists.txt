tengen_library(
  players
  SOURCES advice.cpp budgeted_search.cpp clock.cpp difficulty.cpp entrant.cpp ladder.cpp negotiation.cpp
          player_kinds.cpp player_spec.cpp roster.cpp
  USES model)
if(TENGEN_STANDALONE)
  target_sources(tengen_players PRIVATE outside/no_outside_players.cpp)
else()
  target_sources(tengen_players PRIVATE identity.cpp ineffective_options.cpp outside/child_process.cpp
                                        outside/connect6_player.cpp outside/gomocup_player.cpp
                                        outside/gtp_player.cpp)
endif()
set(nets gomoku standard renju connect6)
list(TRANSFORM nets REPLACE ".+" "${PROJECT_SOURCE_DIR}/nets/ladder/\\0.safetensors")
tengen_embed(tengen_players ladder_nets ${nets})
