# Describes the LibTorch inside PyTorch's wheel, for the Python program TENGEN_WHEEL. As with
# LibTorch's own CMake package, the results are Torch_VERSION, the target torch and, if GPU code can
# be built, the target torch_cuda and the CUDA language. That package is not used, because it fails
# without a whole CUDA toolkit.

execute_process(
  COMMAND "${TENGEN_WHEEL}" -c [[
import pathlib, torch
cards = range(torch.cuda.device_count() if torch.cuda.is_available() else 0)
cmake = pathlib.Path(torch.utils.cmake_prefix_path)
# In conda's PyTorch that folder is a link into the environment, which holds the headers and libraries.
print("", cmake.parents[1], cmake.resolve().parents[1], torch.__version__.split("+")[0],
      torch.compiled_with_cxx11_abi(), str(torch.version.cuda).split(".")[0],
      ",".join({"%d%d" % torch.cuda.get_device_capability(card) for card in cards}), sep=";", end="")
]]
  OUTPUT_VARIABLE answer ERROR_VARIABLE errors RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "This build needs PyTorch, and ${TENGEN_WHEEL} could not load it:\n${errors}")
endif()
# The first item is whatever Python printed as it started.
list(POP_FRONT answer ignored wheel libtorch Torch_VERSION cxx11_abi wheel_cuda cards)
if(NOT cxx11_abi)
  message(FATAL_ERROR "PyTorch ${Torch_VERSION} has the C++ ABI from before C++11. Install 2.7 or later.")
endif()
# Another release of PyTorch replaces this file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${wheel}/version.py")

add_library(torch INTERFACE IMPORTED)
target_include_directories(torch INTERFACE "${libtorch}/include" "${libtorch}/include/torch/csrc/api/include")
target_link_libraries(torch INTERFACE "${libtorch}/lib/libtorch_cpu.so" "${libtorch}/lib/libc10.so")
# The wheel's libraries find what they need when they are loaded. A login node lacks the driver.
target_link_options(torch INTERFACE LINKER:--allow-shlib-undefined)

if(wheel_cuda STREQUAL None)
  message(NOTICE "tengen: building for the CPU only, because PyTorch ${Torch_VERSION} in ${wheel} has no CUDA")
  return()
endif()
set(nvcc_version "")
if(CMAKE_CUDA_COMPILER)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE nvcc_version)
endif()
if(NOT nvcc_version MATCHES "release ${wheel_cuda}\\.")
  message(NOTICE "tengen: building for the CPU only. To use a GPU with this PyTorch, put the nvcc of "
                 "CUDA ${wheel_cuda} on the path and run this again.")
  return()
endif()

if(NOT cards)
  # The newest of these also serves later cards, through its PTX.
  set(cards 75,80,90)
endif()
string(REPLACE "," ";" CMAKE_CUDA_ARCHITECTURES "${cards}")
set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
enable_language(CUDA)
message(NOTICE "tengen: building against PyTorch ${Torch_VERSION}, for compute capability ${cards}")

# NVIDIA's wheels lie beside PyTorch's. They have the runtime that it was built for, and the headers
# of cuBLAS and others, which a toolkit may lack.
cmake_path(GET wheel PARENT_PATH packages)
file(GLOB nvidia_headers "${packages}/nvidia/*/include")
file(GLOB nvidia_libraries "${packages}/nvidia/*/lib")
find_library(TENGEN_CUDART NAMES libcudart.so.${wheel_cuda} REQUIRED
             HINTS ${nvidia_libraries} ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})

add_library(torch_cuda INTERFACE IMPORTED)
target_include_directories(torch_cuda INTERFACE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${nvidia_headers})
# Loading libtorch_cuda registers its kernels, so it must stay even where no symbol refers to it.
target_link_libraries(torch_cuda INTERFACE
                      "-Wl,--push-state,--no-as-needed,\"${libtorch}/lib/libtorch_cuda.so\",--pop-state"
                      "${libtorch}/lib/libc10_cuda.so" "${TENGEN_CUDART}")
target_link_libraries(torch INTERFACE torch_cuda)
