tengen_library(
  selfplay
  SOURCES game_record.cpp selfplay_game.cpp targets.cpp workers.cpp
  USES model
  PRIVATE zstd::libzstd_shared)
