# A project of its own, which needs only an installed Tengen.
cmake_minimum_required(VERSION 3.25)
project(own_player LANGUAGES CXX)

find_package(tengen REQUIRED)
add_executable(own_player own_player.cpp)
target_link_libraries(own_player PRIVATE tengen::tengen)
