# The installed library. All that it uses is inside it, so its users need no other headers.
add_library(tengen_api SHARED game.cpp rate.cpp)
target_link_libraries(tengen_api PRIVATE tengen_arena)
target_sources(tengen_api PUBLIC FILE_SET HEADERS FILES tengen/tengen.h)
target_compile_features(tengen_api INTERFACE cxx_std_17)
set_target_properties(tengen_api PROPERTIES OUTPUT_NAME tengen EXPORT_NAME tengen SOVERSION 1)

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tengen")
write_basic_package_version_file(tengen-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS tengen_api EXPORT tengen FILE_SET HEADERS)
install(EXPORT tengen FILE tengen-config.cmake NAMESPACE tengen:: DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tengen-config-version.cmake" DESTINATION "${package_folder}")
