# Configs and a run's files. It is a target of its own, so that reading them needs no LibTorch.
tengen_library(
  trainer_files
  SOURCES config_file.cpp first_state.cpp growth_schedule.cpp idle_settings.cpp metrics.cpp
          metrics_outline.cpp rating_curve.cpp rating_games.cpp
          rating_plan.cpp offline_games.cpp recovery.cpp run_directory.cpp run_state.cpp run_writer.cpp settings.cpp
  USES arena cluster exports
  PRIVATE nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
# Nothing here is hot, and the YAML and JSON libraries are slow to optimise.
target_compile_options(tengen_trainer_files PRIVATE $<$<CONFIG:Release>:-O1>)

set(presets gomoku standard renju caro caro6 connect6 connect4 own-game caro-strong caro6-strong
            gomoku-strong standard-strong renju-strong connect6-strong long
            gomoku-gpu teacher-gpu student-gpu tictactoe alphazero)
list(TRANSFORM presets REPLACE ".+" "${PROJECT_SOURCE_DIR}/configs/\\0.yaml")
tengen_embed(tengen_trainer_files presets ${presets})

if(TENGEN_TORCH)
  tengen_library(
    trainer
    SOURCES benchmark.cpp hardware.cpp learner.cpp optimizer.cpp progress.cpp rater.cpp
            replay_window.cpp replica.cpp soap.cpp takeover.cpp training.cpp
    USES model_torch trainer_files
    PRIVATE Eigen3::Eigen)
endif()
