# For `pip install`: installs the C++ libraries as scripts/run would, and takes its compiler. This
# comes before project().

execute_process(
  COMMAND bash -c [[source scripts/setup.sh && set_up && printf '%s\n' "${cmake_options[@]}"]]
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  OUTPUT_VARIABLE options COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" options "${options}")
foreach(option IN LISTS options)
  if(option MATCHES "^-DCMAKE_PREFIX_PATH=(.*)")
    list(PREPEND CMAKE_PREFIX_PATH "${CMAKE_MATCH_1}")
  elseif(option MATCHES "^-D([A-Z_]+)=(.*)")
    set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" CACHE STRING "" FORCE)
  endif()
endforeach()
