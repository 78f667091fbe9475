find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

add_library(tengen_test_helpers STATIC helpers/helpers.cpp)
target_link_libraries(tengen_test_helpers PUBLIC tengen_search GTest::gmock GTest::gtest_main)
target_compile_definitions(tengen_test_helpers PUBLIC TENGEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      TENGEN_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The hot code is in the libraries, and GoogleTest's macros are slow to optimise.
target_compile_options(tengen_test_helpers PUBLIC $<$<CONFIG:Release>:-Og>)

function(tengen_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PREFIX "SOURCES;LINKS")
  add_executable(${name}_test ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${name}_test PRIVATE tengen_test_helpers ${arg_LINKS})
  gtest_discover_tests(${name}_test TEST_PREFIX "${arg_PREFIX}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
                       PROPERTIES TIMEOUT 900)
endfunction()

add_library(tengen_fuzz_targets STATIC fuzz/targets.cpp)
target_link_libraries(tengen_fuzz_targets PUBLIC tengen_play_web PRIVATE zstd::libzstd_shared)
target_compile_options(tengen_fuzz_targets PRIVATE $<$<CONFIG:Release>:-Og>)
# Only scripts/fuzz can build it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE tengen_fuzz_targets -fsanitize=fuzzer)

tengen_test(support SOURCES support/support_test.cpp)
tengen_test(game SOURCES game/board_game_test.cpp game/games_test.cpp game/go_test.cpp game/opening_rule_test.cpp
                         game/othello_test.cpp game/other_records_test.cpp
                         game/plugin_test.cpp game/position_test.cpp game/record_forms_test.cpp
                         game/record_trees_test.cpp game/records_test.cpp game/round_trip_test.cpp)
tengen_test(search SOURCES search/board_games_test.cpp search/classic_test.cpp search/falling_solver_test.cpp
                           search/forced_wins_test.cpp search/graph_test.cpp search/mcts_test.cpp
                           search/net_player_test.cpp search/other_games_test.cpp search/prover_test.cpp search/signature_test.cpp
                           search/tactics_test.cpp
            LINKS tengen_model)
tengen_test(model SOURCES model/batch_queue_test.cpp model/line_patterns_test.cpp model/net_file_test.cpp model/pair_reader_test.cpp
                          model/quantisation_test.cpp
            LINKS tengen_model)
tengen_test(selfplay SOURCES selfplay/game_review_test.cpp selfplay/selfplay_test.cpp LINKS tengen_selfplay)
tengen_test(arena SOURCES bindings/api_test.cpp arena/openings_test.cpp arena/pool_test.cpp arena/rating_test.cpp
                          arena/sprt_test.cpp arena/tournament_test.cpp arena/tuner_test.cpp arena/negotiation_test.cpp
                          arena/players_test.cpp arena/clock_test.cpp arena/outside_engines_test.cpp
                          arena/gtp_engines_test.cpp
            LINKS tengen_api tengen_arena nlohmann_json::nlohmann_json)
tengen_test(trainer_files SOURCES trainer/compare_test.cpp trainer/config_test.cpp trainer/limits_test.cpp
                                  trainer/metrics_outline_test.cpp
            LINKS tengen_compare_files)
tengen_test(play SOURCES fuzz/mutation_test.cpp frontends/workspace_test.cpp frontends/gtp_test.cpp
                         frontends/play_test.cpp frontends/review_test.cpp
                         frontends/session_test.cpp frontends/routes_test.cpp frontends/run_library_test.cpp
                         frontends/yixin_test.cpp
            LINKS tengen_fuzz_targets)

if(NOT TENGEN_TORCH)
  return()
endif()

# It is a program of its own, so that scripts/check-gpu has little to build.
tengen_test(gpu SOURCES helpers/instruction_sets.cpp helpers/nets.cpp model/gpu_test.cpp LINKS tengen_trainer tengen_model_torch hwy::hwy)

tengen_test(
  trainer
  SOURCES helpers/instruction_sets.cpp helpers/nets.cpp
          model/cells_test.cpp model/gradients_test.cpp model/growth_test.cpp
          model/line_evaluator_test.cpp model/pair_evaluator_test.cpp model/plan_test.cpp
          model/resnet_test.cpp trainer/learner_test.cpp trainer/rater_test.cpp
          trainer/own_learner_test.cpp trainer/soap_test.cpp trainer/start_test.cpp trainer/survival_test.cpp
          trainer/training_test.cpp
  LINKS tengen_compare tengen_model_torch tengen_model_onnx Eigen3::Eigen hwy::hwy)
# The optimizer as the Python module has it.
tengen_test(no_torch SOURCES helpers/instruction_sets.cpp trainer/soap_test.cpp
            LINKS tengen_trainer tengen_model_no_torch Eigen3::Eigen hwy::hwy
            PREFIX NoTorch.)
# The tests of survival make these calls fail.
target_link_options(trainer_test PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=rename,--wrap=ftruncate)

tengen_test(cli SOURCES cli/board_games_test.cpp cli/cli_test.cpp cli/experiments_test.cpp cli/games_test.cpp cli/install_test.cpp
                        cli/matches_test.cpp cli/ranks_test.cpp cli/studying_test.cpp
                        cli/surroundings_test.cpp frontends/terminal_test.cpp
            LINKS tengen_trainer_files nlohmann_json::nlohmann_json)
target_compile_definitions(
  cli_test PRIVATE TENGEN_CMAKE="${CMAKE_COMMAND}" TENGEN_COMPILER="${CMAKE_CXX_COMPILER}"
                   TENGEN_GENERATOR="${CMAKE_GENERATOR}" TENGEN_MAKE="${CMAKE_MAKE_PROGRAM}"
                   TENGEN_MPIEXEC="$<$<TARGET_EXISTS:tengen_mpi>:${MPIEXEC_EXECUTABLE}>")
add_library(hex MODULE ../examples/hex/hex.cpp)
target_link_libraries(hex PRIVATE tengen_plugin)
add_library(breakthrough MODULE ../examples/breakthrough/breakthrough.cpp)
target_link_libraries(breakthrough PRIVATE tengen_plugin)
add_dependencies(cli_test programs tengen_api hex breakthrough)

foreach(view play board_games clocks keeping review study runs starting)
  add_test(NAME Browser.${view} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/browser/run" ${view} $<TARGET_FILE:tengen>)
  set_tests_properties(Browser.${view} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()

add_executable(float_net python/float_net.cpp)
target_link_libraries(float_net PRIVATE tengen_model_torch nlohmann_json::nlohmann_json)
target_compile_options(float_net PRIVATE $<$<CONFIG:Release>:-Og>)

# So that clang-tidy has its flags. The test of installing builds it as users would.
add_executable(own_player EXCLUDE_FROM_ALL ../examples/own_player/own_player.cpp)
target_link_libraries(own_player PRIVATE tengen_api)
