cmake_minimum_required(VERSION 3.25)
if(SKBUILD)
  include(bindings/python/Dependencies.cmake)
endif()
project(tengen VERSION 0.1.0 LANGUAGES CXX)

option(BUILD_TESTING "Build the tests, which need GoogleTest" ON)
option(TENGEN_TORCH "Build what needs LibTorch: the trainer and the tengen program" ON)
option(CMAKE_UNITY_BUILD "Compile each target as one file, which is several times faster" ON)
set(TENGEN_STANDALONE "" CACHE PATH
    "Build only a self-contained engine, with the libraries' headers from this prefix")
set(TENGEN_PYTHON "" CACHE STRING "Also build the Python package, to be installed in this folder")
set(TENGEN_BUNDLED "" CACHE PATH "Take the libraries from this folder of an offline bundle")
set(TENGEN_WHEEL "" CACHE FILEPATH "Take LibTorch from the PyTorch that this Python program imports")
set(TENGEN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CUDA_STANDARD 17)
# Our kernels share LibTorch's copy of the CUDA runtime.
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Otherwise a target that embeds files waits for all the libraries that it uses, and many cores idle.
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)

include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# The programs find the MPI module beside them or in the installed libraries' folder, and the libraries
# that they were built with. They and that module are installed as plain files: for install(TARGETS),
# CMake pads this path with empty entries, which make the loader search the working directory.
file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set(CMAKE_BUILD_RPATH "$ORIGIN" "$ORIGIN/${to_libraries}")
set(CMAKE_INSTALL_RPATH "$ORIGIN/${to_libraries}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

if(TENGEN_STANDALONE)
  include(frontends/standalone/Dependencies.cmake)
else()
  include(scripts/cmake/Dependencies.cmake)
endif()
include(scripts/cmake/Embed.cmake)
include(scripts/cmake/Layers.cmake)

set(cxx_options -Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # It takes the sources of a unity build for headers.
  list(APPEND cxx_options -Wno-subobject-linkage)
  # GCC 12 warns falsely about plain string concatenation, and inside Eigen.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    list(APPEND cxx_options -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endif()
# Population count and SSE4.2, which every x86 processor since 2011 has. Anything newer is chosen
# at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND cxx_options -march=x86-64-v2)
endif()
# nvcc does not know these options.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>")
if(TENGEN_SANITIZE)
  add_compile_options(-fsanitize=${TENGEN_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG
                      -D_GLIBCXX_ASSERTIONS)
  # GCC's manual warns that sanitizers make this one fire falsely, as it does inside <regex>.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_link_options(-fsanitize=${TENGEN_SANITIZE})
endif()

foreach(folder support game search model arena/players)
  add_subdirectory(${folder})
endforeach()
if(TENGEN_STANDALONE)
  add_subdirectory(frontends)
  return()
endif()
foreach(folder selfplay arena trainer frontends bindings/cpp)
  add_subdirectory(${folder})
endforeach()
if(TENGEN_PYTHON)
  add_subdirectory(bindings/python)
endif()

install(DIRECTORY configs nets examples DESTINATION "${CMAKE_INSTALL_DATADIR}/tengen")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
