tengen_library(
  model
  SOURCES plan/cells.cpp plan/heads.cpp plan/layout.cpp plan/lines.cpp plan/pairs.cpp plan/plan.cpp plan/planner.cpp
          plan/resnet.cpp plan/shape.cpp
          input/cells.cpp input/pairs.cpp input/patterns.cpp input/reader.cpp input/sites.cpp
          batch_queue.cpp growth.cpp net.cpp shipped_nets.cpp tensor_file.cpp user_net.cpp
          cpu/evaluators.cpp cpu/instructions.cpp cpu/prepared_net.cpp cpu/lines/evaluator.cpp cpu/lines/weights.cpp
  USES search
  PRIVATE Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)
# Highway has these include themselves once for each instruction set. Multiplications are fused
# only where the code says so, so that a pattern net plays the same on every processor.
set_source_files_properties(cpu/evaluators.cpp cpu/gradients.cpp cpu/instructions.cpp cpu/lines/evaluator.cpp
                            cpu/matrices.cpp input/pairs.cpp input/sites.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -ffp-contract=off)
# The kernels keep vectors in arrays, which Arm's vectors of unknown length do not allow. SSE4 and
# what came after AVX3_DL add nothing that they use.
target_compile_definitions(
  tengen_model
  PUBLIC "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_SSE4|(HWY_AVX3_DL-1))")
set(nets gomoku standard renju caro caro6 connect6 connect4 tictactoe othello go)
list(TRANSFORM nets REPLACE ".+" "${PROJECT_SOURCE_DIR}/nets/\\0.safetensors")
tengen_embed(tengen_model nets ${nets})

if(TENGEN_TORCH)
  tengen_library(model_onnx SOURCES onnx/cells.cpp onnx/graph.cpp onnx/onnx.cpp onnx/sites.cpp onnx/steps.cpp USES model)
  # Nothing here is hot.
  target_compile_options(tengen_model_onnx PRIVATE $<$<CONFIG:Release>:-O1>)

  tengen_library(model_gradients SOURCES cpu/gradients.cpp cpu/matrices.cpp USES model PRIVATE Eigen3::Eigen hwy::hwy)

  # A program that uses the trainer links one of these two.
  tengen_library(model_no_torch OBJECT SOURCES torch/no_torch.cpp USES model_gradients PRIVATE Eigen3::Eigen)
  tengen_library(
    model_torch OBJECT
    SOURCES cuda/emulation.cpp cuda/program.cpp torch/batch.cpp
            torch/definition.cpp torch/device.cpp torch/evaluators.cpp torch/gradients.cpp torch/kernels.cpp
            torch/linear_algebra.cpp torch/tensors.cpp
    USES model_gradients
    PRIVATE Eigen3::Eigen hwy::hwy torch)
  if(TARGET torch_cuda)
    if(Torch_VERSION VERSION_LESS 2.6)
      message(FATAL_ERROR "A LibTorch with CUDA must be 2.6 or later, and this one is ${Torch_VERSION}")
    endif()
    tengen_library(model_cuda SOURCES cuda/launch.cu)
    target_link_libraries(tengen_model_torch PRIVATE tengen_model_cuda)
    target_sources(tengen_model_torch PRIVATE torch/gpu.cpp torch/gpu_graphs.cpp)
  else()
    target_sources(tengen_model_torch PRIVATE torch/no_gpu.cpp)
  endif()
endif()
