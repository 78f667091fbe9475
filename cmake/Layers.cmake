# Keeps the dependencies between folders running one way.

# tengen_library(NAME SOURCES ... USES ... PRIVATE ...) declares the library tengen_NAME. It may use
# only libraries that were declared before it.
function(tengen_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
  add_library(tengen_${name} STATIC ${arg_SOURCES})
  target_include_directories(tengen_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(tengen_${name} PRIVATE ${arg_PRIVATE})

  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folders)
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET tengen_${used})
      message(FATAL_ERROR "${name} cannot use ${used}, which comes after it")
    endif()
    target_link_libraries(tengen_${name} PUBLIC tengen_${used})
    get_target_property(theirs tengen_${used} TENGEN_FOLDERS)
    list(APPEND folders ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set_target_properties(tengen_${name} PROPERTIES TENGEN_FOLDERS "${folders}")

  set_property(DIRECTORY APPEND PROPERTY TENGEN_FOLDERS ${folders})
endfunction()

# Refuses an #include in `folder` of any folder that its libraries do not use.
function(tengen_check_includes folder)
  get_directory_property(folders DIRECTORY ${folder} TENGEN_FOLDERS)
  list(JOIN folders "|" allowed)
  file(GLOB_RECURSE files ${folder}/*.h ${folder}/*.cpp)
  foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "\"(embedded|${allowed})/")
    if(includes)
      message(FATAL_ERROR "${file} reaches into a folder that ${folder} does not use: ${includes}")
    endif()
  endforeach()
endfunction()
