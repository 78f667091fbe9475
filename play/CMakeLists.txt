tengen_library(
  play
  SOURCES command_reader.cpp connect6_protocol.cpp dialogue.cpp engine.cpp gomocup_protocol.cpp
          review.cpp swap2.cpp
  USES arena)
target_compile_definitions(tengen_play PRIVATE TENGEN_VERSION="${PROJECT_VERSION}")
