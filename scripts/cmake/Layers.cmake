# Keeps the dependencies between folders running one way.

# A file may include from its own folder and from those before it. A folder that is not listed is
# part of the nearest listed one around it.
set(layers
    support game search model/plan model/input model model/cpu model/cuda model/torch model/onnx
    selfplay arena/players arena
    trainer/config trainer/hardware trainer/learning trainer/storage trainer/ratings trainer/distillation
    trainer/startup trainer/reports trainer trainer/compare
    frontends/analysis frontends/session frontends/protocols frontends/terminal frontends/web frontends/cli
    frontends/standalone bindings/cpp bindings/python)

function(layer_of path result)
  set(index -1)
  while(index EQUAL -1 AND path MATCHES "^(.*)/")
    set(path "${CMAKE_MATCH_1}")
    list(FIND layers "${path}" index)
  endwhile()
  set(${result} ${index} PARENT_SCOPE)
endfunction()

set(roots ${layers})
list(TRANSFORM roots REPLACE "/.*" "")
list(REMOVE_DUPLICATES roots)
set(sources "")
foreach(root IN LISTS roots)
  file(GLOB_RECURSE found RELATIVE "${CMAKE_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}/${root}/*.h"
       "${CMAKE_SOURCE_DIR}/${root}/*.cpp")
  list(APPEND sources ${found})
endforeach()
list(FILTER sources EXCLUDE REGEX "/node_modules/")

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(source IN LISTS sources)
    layer_of("${source}" own)
    if(own EQUAL -1)
      message(SEND_ERROR "${source} is in no folder that ${CMAKE_SCRIPT_MODE_FILE} lists")
    endif()
    file(STRINGS "${source}" includes REGEX "^#include \"[^\"]*/")
    list(FILTER includes EXCLUDE REGEX "\"embedded/")
    foreach(included IN LISTS includes)
      string(REGEX REPLACE "[^\"]*\"([^\"]*)\".*" "\\1" included "${included}")
      layer_of("${included}" used)
      if(used EQUAL -1 OR used GREATER own)
        message(SEND_ERROR "${source} includes ${included}, whose folder does not come before its own")
      endif()
    endforeach()
  endforeach()
  return()
endif()

add_custom_command(
  OUTPUT includes.checked
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_LIST_FILE}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${PROJECT_BINARY_DIR}/includes.checked"
  DEPENDS ${sources} "${CMAKE_CURRENT_LIST_FILE}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Checking the direction of includes"
  VERBATIM)
add_custom_target(check_includes DEPENDS includes.checked)

# tengen_library(NAME [OBJECT] SOURCES ... USES ... PRIVATE ...) declares the library tengen_NAME. USES
# names Tengen's libraries without their prefix, and PRIVATE other people's. An OBJECT library is
# linked whole into a program that names it, so it can complete the libraries that come after it.
function(tengen_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OBJECT "" "SOURCES;USES;PRIVATE")
  list(TRANSFORM arg_USES PREPEND tengen_)
  set(type STATIC)
  if(arg_OBJECT)
    set(type OBJECT)
  endif()
  add_library(tengen_${name} ${type} ${arg_SOURCES})
  target_include_directories(tengen_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(tengen_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  add_dependencies(tengen_${name} check_includes)
endfunction()
