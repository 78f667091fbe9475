# The libraries of a self-contained engine, as headers alone: no package has them compiled for every
# system that it is built for.

find_package(Threads REQUIRED)
foreach(library Eigen3::Eigen fmt::fmt hwy::hwy nlohmann_json::nlohmann_json)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE "${TENGEN_STANDALONE}/include")
endforeach()
target_include_directories(Eigen3::Eigen INTERFACE "${TENGEN_STANDALONE}/include/eigen3")
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(hwy::hwy INTERFACE HWY_HEADER_ONLY HWY_STATIC_DEFINE)

if(EMSCRIPTEN)
  # Its C++ library still counts std::stop_token as experimental.
  add_compile_options(-msimd128 -fwasm-exceptions -fexperimental-library)
  add_link_options(-fwasm-exceptions)
elseif(WIN32)
  # GCC keeps vectors on a stack that Windows aligns to only 16 bytes (GCC's bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
  # Threads get as much stack as on Linux.
  add_link_options(LINKER:--stack,8388608)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Without fused multiplications, numbers round as they do on x86. Newer instruction sets have
  # nothing that the kernels use.
  add_compile_options(-ffp-contract=off -U__ARM_FEATURE_FMA)
  target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
endif()
