tengen_library(support SOURCES crew.cpp file_lines.cpp files.cpp memory_limit.cpp parallel.cpp
                               status_lines.cpp text.cpp zeroed_array.cpp)
target_link_libraries(tengen_support PUBLIC fmt::fmt Threads::Threads)
