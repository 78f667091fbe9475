# The installed library. All that it uses is inside it, so its users need no other headers.
add_library(tengen_api_code OBJECT engine.cpp game.cpp rate.cpp self_play.cpp)
target_link_libraries(tengen_api_code PUBLIC tengen_arena tengen_play tengen_selfplay)
# Nothing here is hot.
target_compile_options(tengen_api_code PRIVATE $<$<CONFIG:Release>:-O1>)
# A wheel has it inside the Python module, and installs no more of it.
if(SKBUILD)
  return()
endif()
add_library(tengen_api SHARED)
target_link_libraries(tengen_api PRIVATE tengen_api_code)
target_sources(tengen_api PUBLIC FILE_SET HEADERS FILES tengen/engine.h tengen/tengen.h)
target_compile_features(tengen_api INTERFACE cxx_std_17)
set_target_properties(tengen_api PROPERTIES OUTPUT_NAME tengen EXPORT_NAME tengen SOVERSION 1)

# A plugin needs its headers and nothing else.
add_library(tengen_plugin INTERFACE)
target_sources(tengen_plugin INTERFACE FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}/game/plugin"
                                       FILES "${PROJECT_SOURCE_DIR}/game/plugin/tengen/game.h"
                                             "${PROJECT_SOURCE_DIR}/game/plugin/tengen/board_game.h")
target_compile_features(tengen_plugin INTERFACE cxx_std_17)
set_target_properties(tengen_plugin PROPERTIES EXPORT_NAME game)

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tengen")
write_basic_package_version_file(tengen-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS tengen_api tengen_plugin EXPORT tengen FILE_SET HEADERS)
# The C++ runtime that the library will load.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.so
                OUTPUT_VARIABLE compilers_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH "${compilers_runtime}" compilers_runtime)
cmake_path(GET compilers_runtime PARENT_PATH compilers_folder)
find_file(TENGEN_RUNTIME libstdc++.so.6 PATHS ${CMAKE_PREFIX_PATH} "${compilers_folder}" PATH_SUFFIXES lib
          NO_DEFAULT_PATH)
configure_file(tengen-config.cmake.in tengen-config.cmake @ONLY)
install(EXPORT tengen FILE tengen-targets.cmake NAMESPACE tengen:: DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tengen-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/tengen-config-version.cmake" DESTINATION "${package_folder}")
