add_executable(pbrain-tengen pbrain.cpp)
target_link_libraries(pbrain-tengen PRIVATE tengen_play)
add_custom_target(programs DEPENDS pbrain-tengen)
install(PROGRAMS $<TARGET_FILE:pbrain-tengen> TYPE BIN)

if(NOT TENGEN_TORCH)
  return()
endif()

set(TENGEN_COMMIT unknown CACHE STRING "The commit of sources that are not in a Git repository")
if(EXISTS "${PROJECT_SOURCE_DIR}/.git")
  execute_process(COMMAND git rev-parse --short HEAD WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(commit)
    set(TENGEN_COMMIT ${commit})
  endif()
endif()
# Git appends to this log whenever HEAD moves.
if(EXISTS "${PROJECT_SOURCE_DIR}/.git/logs/HEAD")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/.git/logs/HEAD")
endif()
configure_file(version.cpp.in version.cpp @ONLY)

tengen_library(
  commands
  SOURCES analyze.cpp bench.cpp check.cpp command_line.cpp common.cpp compare.cpp convert.cpp engine.cpp eval.cpp
          export.cpp openings.cpp play.cpp program.cpp record_input.cpp seating.cpp serve.cpp show.cpp solve.cpp
          stop_deadline.cpp test_score.cpp train.cpp tune.cpp "${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
  USES compare play_terminal play_web model_onnx selfplay_npz
  PRIVATE CLI11::CLI11)
# Nothing here is hot, and the argument and JSON libraries are slow to optimise.
target_compile_options(tengen_commands PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(tengen main.cpp)
target_link_libraries(tengen PRIVATE tengen_commands tengen_model_torch)

set_source_files_properties(command_line.cpp "${CMAKE_CURRENT_BINARY_DIR}/version.cpp"
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(programs tengen)
install(PROGRAMS $<TARGET_FILE:tengen> TYPE BIN)
