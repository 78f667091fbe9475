tengen_library(support SOURCES crew.cpp files.cpp parallel.cpp status_lines.cpp text.cpp)
target_link_libraries(tengen_support PUBLIC fmt::fmt Threads::Threads)
