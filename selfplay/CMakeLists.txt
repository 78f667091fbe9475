tengen_library(
  selfplay
  SOURCES batch_meter.cpp examples.cpp game_record.cpp selfplay_game.cpp targets.cpp workers.cpp
  USES model
  PRIVATE zstd::libzstd_shared)
