tengen_library(
  trainer
  SOURCES benchmark.cpp
          config_file.cpp
          learner.cpp
          metrics.cpp
          optimizer.cpp
          progress.cpp
          rater.cpp
          replay_window.cpp
          run_directory.cpp
          run_state.cpp
          settings.cpp
          training.cpp
  USES arena model_torch selfplay
  PRIVATE nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

set(presets gomoku standard renju connect6 gomoku-strong standard-strong renju-strong connect6-strong
            tictactoe alphazero)
list(TRANSFORM presets REPLACE ".+" "${PROJECT_SOURCE_DIR}/configs/\\0.yaml")
tengen_embed(tengen_trainer presets ${presets})
