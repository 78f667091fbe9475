add_subdirectory(hardware)

# Configs and a run's files. It is a target of its own, so that reading them needs no LibTorch.
tengen_library(
  trainer_files
  SOURCES config/config_file.cpp config/growth_schedule.cpp config/ineffective_settings.cpp config/settings.cpp
          storage/metrics.cpp storage/metrics_outline.cpp storage/rating_games.cpp storage/recovery.cpp
          storage/run_directory.cpp storage/run_state.cpp storage/run_writer.cpp storage/tensorboard.cpp
          learning/optimizer_file.cpp ratings/rating_curve.cpp ratings/rating_plan.cpp
  USES arena ranks selfplay
  PRIVATE nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
# Nothing here is hot, and the YAML and JSON libraries are slow to optimise.
target_compile_options(tengen_trainer_files PRIVATE $<$<CONFIG:Release>:-O1>)

set(presets gomoku standard renju caro caro6 connect6 connect4 othello go own-game own-model caro-strong caro6-strong
            gomoku-strong standard-strong renju-strong connect6-strong long
            gomoku-gpu teacher-gpu student-gpu tictactoe alphazero)
list(TRANSFORM presets REPLACE ".+" "${PROJECT_SOURCE_DIR}/configs/\\0.yaml")
tengen_embed(tengen_trainer_files presets ${presets})

if(TENGEN_TORCH)
  tengen_library(
    trainer
    SOURCES hardware/hardware.cpp learning/optimizer.cpp learning/packed_game.cpp learning/replay_buffer.cpp learning/soap.cpp
            learning/steps.cpp learning/checkpoint_play.cpp learning/net_learner.cpp
            distillation/offline_games.cpp distillation/teacher.cpp ratings/rater.cpp
            reports/benchmark.cpp reports/progress.cpp startup/net_start.cpp startup/open_run.cpp
            replica.cpp training.cpp
    USES model_gradients trainer_files
    PRIVATE Eigen3::Eigen)
  # Adam's square roots cannot be vectorised while they have to set errno.
  target_compile_options(tengen_trainer PRIVATE -fno-math-errno)
endif()

add_subdirectory(compare)
