# A comparison's file is a target of its own, so that reading it needs no LibTorch.
tengen_library(
  compare_files
  SOURCES comparison.cpp curves.cpp curves_chart.cpp curves_table.cpp line_chart.cpp outcome.cpp outcome_text.cpp
          variants.cpp
  USES trainer_files
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_options(tengen_compare_files PRIVATE $<$<CONFIG:Release>:-O1>)

if(TENGEN_TORCH)
  tengen_library(
    compare
    SOURCES experiment.cpp progress.cpp
    USES compare_files trainer)
endif()
