cmake_minimum_required(VERSION 3.25)
project(tengen VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

option(BUILD_TESTING "Build the tests, which need GoogleTest" ON)

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(Torch REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(zstd REQUIRED)

include(cmake/Embed.cmake)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# GCC 12 warns falsely about plain string concatenation.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
# Population count and SSE4.2, which every x86 processor since 2011 has. Anything newer is chosen
# at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-march=x86-64-v2)
endif()

# Declares the library tengen_NAME. A folder may use only the folders added before it.
function(tengen_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  add_library(tengen_${name} STATIC ${arg_SOURCES})
  target_include_directories(tengen_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET tengen_${used})
      message(FATAL_ERROR "${name} cannot use ${used}, which comes after it")
    endif()
    target_link_libraries(tengen_${name} PUBLIC tengen_${used})
  endforeach()
  target_link_libraries(tengen_${name} PRIVATE ${arg_PRIVATE})
endfunction()

foreach(folder support game search model selfplay arena trainer play cli)
  add_subdirectory(${folder})
endforeach()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
