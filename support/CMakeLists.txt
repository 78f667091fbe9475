tengen_library(support SOURCES crew.cpp file_lines.cpp files.cpp memory_limit.cpp parallel.cpp text.cpp
                               zeroed_array.cpp)
target_link_libraries(tengen_support PUBLIC fmt::fmt Threads::Threads)
if(EMSCRIPTEN)
  target_sources(tengen_support PRIVATE platform/browser.cpp)
elseif(WIN32)
  target_sources(tengen_support PRIVATE platform/windows.cpp)
else()
  target_sources(tengen_support PRIVATE platform/linux.cpp)
endif()
if(NOT TENGEN_STANDALONE)
  target_sources(tengen_support PRIVATE status_lines.cpp platform/durable_files.cpp platform/process.cpp
                                        platform/shared_library.cpp platform/signals.cpp platform/surroundings.cpp)
  target_link_libraries(tengen_support PRIVATE ${CMAKE_DL_LIBS})
endif()
# The macros of <windows.h> are to reach no other file.
set_source_files_properties(platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
