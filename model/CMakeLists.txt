tengen_library(
  model
  SOURCES architecture.cpp baked_lines.cpp line_evaluator.cpp line_patterns.cpp net.cpp
          shipped_nets.cpp site_gradients.cpp tensor_file.cpp
  USES search
  PRIVATE Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)
# The kernels keep vectors in arrays, which Arm's vectors of unknown length do not allow.
target_compile_definitions(tengen_model PUBLIC "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
set(nets gomoku standard renju connect6 tictactoe)
list(TRANSFORM nets REPLACE ".+" "${PROJECT_SOURCE_DIR}/nets/\\0.safetensors")
tengen_embed(tengen_model nets ${nets})

tengen_library(
  model_torch
  SOURCES torch/backend.cpp torch/lines_module.cpp torch/modules.cpp
  USES model
  PRIVATE torch)
