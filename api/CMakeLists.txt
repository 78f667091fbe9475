# The installed library. All that it uses is inside it, so its users need no other headers.
add_library(tengen_api SHARED game.cpp rate.cpp)
target_link_libraries(tengen_api PRIVATE tengen_arena)
target_sources(tengen_api PUBLIC FILE_SET HEADERS FILES tengen/tengen.h)
target_compile_features(tengen_api INTERFACE cxx_std_17)
set_target_properties(tengen_api PROPERTIES OUTPUT_NAME tengen EXPORT_NAME tengen SOVERSION 1)

# A plugin needs its header and nothing else.
add_library(tengen_plugin INTERFACE)
target_sources(tengen_plugin INTERFACE FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}/game/plugin"
                                       FILES "${PROJECT_SOURCE_DIR}/game/plugin/tengen/game.h")
target_compile_features(tengen_plugin INTERFACE cxx_std_17)
set_target_properties(tengen_plugin PROPERTIES EXPORT_NAME game)

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tengen")
write_basic_package_version_file(tengen-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS tengen_api tengen_plugin EXPORT tengen FILE_SET HEADERS)
install(EXPORT tengen FILE tengen-config.cmake NAMESPACE tengen:: DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tengen-config-version.cmake" DESTINATION "${package_folder}")
