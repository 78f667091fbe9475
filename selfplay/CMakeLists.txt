tengen_library(
  selfplay
  SOURCES batch_meter.cpp examples.cpp game_record.cpp game_review.cpp selfplay_game.cpp targets.cpp
          workers.cpp
  USES model
  PRIVATE zstd::libzstd_shared)

# A target of its own, so that self-play needs no libzip.
tengen_library(selfplay_npz SOURCES npz.cpp USES selfplay PRIVATE "${ZIP_LIBRARY}")
target_include_directories(tengen_selfplay_npz SYSTEM PRIVATE "${ZIP_INCLUDE_DIR}")
target_compile_options(tengen_selfplay_npz PRIVATE $<$<CONFIG:Release>:-O1>)
