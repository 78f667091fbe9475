find_package(GTest REQUIRED CONFIG)

add_library(tengen_test_helpers STATIC helpers/helpers.cpp)
target_link_libraries(tengen_test_helpers PUBLIC tengen_search GTest::gmock GTest::gtest_main)
target_compile_definitions(tengen_test_helpers PUBLIC TENGEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      TENGEN_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The hot code is in the libraries, and GoogleTest's macros are slow to optimise.
target_compile_options(tengen_test_helpers PUBLIC $<$<CONFIG:Release>:-O1>)

# One program for each source folder.
function(tengen_test folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
  add_executable(${folder}_test ${arg_SOURCES})
  set_target_properties(${folder}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${folder}_test PRIVATE tengen_test_helpers ${arg_LINKS})
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 PROPERTIES TIMEOUT 900)
endfunction()

include(GoogleTest)
tengen_test(support SOURCES support_test.cpp)
tengen_test(game SOURCES position_test.cpp records_test.cpp)
tengen_test(search SOURCES classic_test.cpp mcts_test.cpp tactics_test.cpp)
tengen_test(model SOURCES line_patterns_test.cpp net_test.cpp LINKS tengen_model_torch hwy::hwy)
tengen_test(selfplay SOURCES selfplay_test.cpp LINKS tengen_selfplay)
tengen_test(arena SOURCES rating_test.cpp tournament_test.cpp LINKS tengen_arena)
tengen_test(trainer SOURCES config_test.cpp training_test.cpp LINKS tengen_trainer)
tengen_test(play SOURCES play_test.cpp terminal_test.cpp web_test.cpp LINKS tengen_play_web)
tengen_test(cli SOURCES cli_test.cpp LINKS nlohmann_json::nlohmann_json)
add_dependencies(cli_test programs)
add_dependencies(play_test programs)

foreach(view play review runs)
  add_test(NAME Browser.${view} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/browser/run" ${view} $<TARGET_FILE:tengen>)
  set_tests_properties(Browser.${view} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
