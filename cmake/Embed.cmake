# Puts files inside a program, so that it finds them from any directory.
#
# tengen_embed(TARGET NAME FILES...) gives TARGET the header "embedded/NAME.h", whose function
# tengen::embedded::NAME() lists the files.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    cmake_path(GET path STEM name)
    cmake_path(GET path EXTENSION extension)
    file(SIZE "${path}" size)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "      {\"${name}\", \"${extension}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE "${OUTPUT}"
       "#include \"embedded/${NAME}.h\"\n"
       "std::vector<tengen::EmbeddedFile> tengen::embedded::${NAME}() {\n"
       "  return {\n${entries}  };\n}\n")
  return()
endif()

function(tengen_embed target name)
  set(stem "${PROJECT_BINARY_DIR}/generated/embedded/${name}")
  file(CONFIGURE OUTPUT "${stem}.h" CONTENT [[
#pragma once
#include <vector>
#include "support/embedded_file.h"
namespace tengen::embedded {
std::vector<EmbeddedFile> ${name}();
}
]])
  add_custom_command(
    OUTPUT "${stem}.cpp"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFILES=${ARGN}" "-DOUTPUT=${stem}.cpp"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  set_source_files_properties("${stem}.cpp" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
                                                       SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${stem}.cpp")
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()
