tengen_library(
  play
  SOURCES dialogue.cpp
  USES arena)
