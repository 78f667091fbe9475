# Puts files inside a program, so that it finds them from any directory.
#
# tengen_embed(TARGET NAME FILES...) gives TARGET the header "embedded/NAME.h", whose function
# tengen::embedded::NAME() lists the files. A page's engine holds only their paths, and has the
# page fetch each when it is first needed.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    cmake_path(GET path STEM name)
    cmake_path(GET path EXTENSION extension)
    if(FETCHED_FROM)
      cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${FETCHED_FROM}")
      set(bytes "supplied_file(\"${path}\")")
    else()
      file(SIZE "${path}" size)
      file(READ "${path}" bytes HEX)
      string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
      set(bytes "std::string_view(\"${bytes}\", ${size})")
    endif()
    string(APPEND entries "      {\"${name}\", \"${extension}\", [] { return ${bytes}; }},\n")
  endforeach()
  file(WRITE "${OUTPUT}"
       "#include \"embedded/${NAME}.h\"\n"
       "#include \"support/platform/browser.h\"\n"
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
            "-DFETCHED_FROM=$<$<PLATFORM_ID:Emscripten>:${PROJECT_SOURCE_DIR}>"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  set_source_files_properties("${stem}.cpp" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
                                                       SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${stem}.cpp")
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()
