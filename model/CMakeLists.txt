tengen_library(
  model
  SOURCES architecture.cpp batch_queue.cpp cpu_evaluators.cpp growth.cpp layout.cpp net.cpp shape.cpp
          shipped_nets.cpp tensor_file.cpp vectors/instructions.cpp
          sites/baked.cpp sites/patterns.cpp sites/plan.cpp
          lines/architecture.cpp lines/evaluator.cpp lines/plan.cpp
          pairs/architecture.cpp pairs/evaluator.cpp pairs/plan.cpp pairs/reader.cpp
          resnet/architecture.cpp resnet/baked.cpp resnet/evaluator.cpp
  USES search
  PRIVATE Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)
# Highway has these include themselves once for each instruction set.
set_source_files_properties(lines/evaluator.cpp lines/gradients.cpp pairs/evaluator.cpp pairs/gradients.cpp
                            resnet/evaluator.cpp vectors/instructions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The kernels keep vectors in arrays, which Arm's vectors of unknown length do not allow. SSE4 and
# what came after AVX3_DL add nothing that they use.
target_compile_definitions(
  tengen_model
  PUBLIC "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_SSE4|(HWY_AVX3_DL-1))")
set(nets gomoku standard renju caro caro6 connect6 connect4 tictactoe)
list(TRANSFORM nets REPLACE ".+" "${PROJECT_SOURCE_DIR}/nets/\\0.safetensors")
tengen_embed(tengen_model nets ${nets})

if(TENGEN_TORCH)
  tengen_library(model_onnx SOURCES onnx/graph.cpp onnx/onnx.cpp onnx/patterns.cpp onnx/resnet.cpp onnx/sites.cpp
                 USES model)
  # Nothing here is hot.
  target_compile_options(tengen_model_onnx PRIVATE $<$<CONFIG:Release>:-O1>)

  tengen_library(
    model_torch
    SOURCES torch/definition.cpp torch/device.cpp torch/evaluators.cpp torch/gradients.cpp torch/modules.cpp
            torch/resident.cpp
            sites/definition.cpp lines/definition.cpp lines/gradients.cpp pairs/definition.cpp pairs/gradients.cpp
            pairs/fused/fused.cpp pairs/fused/launcher.cpp resnet/definition.cpp
    USES model
    PRIVATE hwy::hwy torch)
  if(TARGET torch_cuda)
    if(Torch_VERSION VERSION_LESS 2.6)
      message(FATAL_ERROR "A LibTorch with CUDA must be 2.6 or later, and this one is ${Torch_VERSION}")
    endif()
    target_sources(tengen_model_torch PRIVATE torch/gpu.cpp)
    # LibTorch's CMake files have enabled CUDA, for the cards of TORCH_CUDA_ARCH_LIST.
    add_library(tengen_kernel STATIC pairs/fused/kernel.cu)
    set_target_properties(tengen_kernel PROPERTIES CUDA_STANDARD 20 COMPILE_OPTIONS "" UNITY_BUILD OFF
                                                   CUDA_RUNTIME_LIBRARY Shared)
    target_include_directories(tengen_kernel PRIVATE "${PROJECT_SOURCE_DIR}")
    target_link_libraries(tengen_model_torch PRIVATE tengen_kernel)
  else()
    target_sources(tengen_model_torch PRIVATE torch/no_gpu.cpp)
  endif()
endif()
