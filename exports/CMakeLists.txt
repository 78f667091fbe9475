tengen_library(
  exports
  SOURCES events.cpp line_chart.cpp npz.cpp onnx.cpp onnx_graph.cpp onnx_patterns.cpp
          onnx_resnet.cpp onnx_sites.cpp
  USES selfplay
  PRIVATE "${ZIP_LIBRARY}" pugixml::pugixml)
target_include_directories(tengen_exports SYSTEM PRIVATE "${ZIP_INCLUDE_DIR}")
# Nothing here is hot.
target_compile_options(tengen_exports PRIVATE $<$<CONFIG:Release>:-O1>)
