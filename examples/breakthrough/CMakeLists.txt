# A project of its own, which needs only an installed Tengen.
cmake_minimum_required(VERSION 3.25)
project(breakthrough LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(tengen REQUIRED)
add_library(breakthrough MODULE breakthrough.cpp)
target_link_libraries(breakthrough PRIVATE tengen::game)
