find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind REQUIRED CONFIG)
# Our warnings are not for nanobind's own sources.
get_directory_property(our_options COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
# Debian's Python has a part of its headers there, where conda's compiler does not look.
add_compile_options(-idirafter/usr/include)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE caller.cpp commands.cpp core.cpp games.cpp learner.cpp
                    nets.cpp players.cpp rules.cpp)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
target_compile_options(_core PRIVATE ${our_options} $<$<CONFIG:Release>:-O2>)
target_link_libraries(_core PRIVATE tengen_api_code tengen_commands tengen_model_no_torch)
add_custom_target(python_package DEPENDS _core tengen)

set(package "${TENGEN_PYTHON}/tengen")
if(SKBUILD)
  # Python may have loaded an older C++ runtime already.
  target_link_options(_core PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
  install(TARGETS tengen DESTINATION "${package}/bin" COMPONENT python)
else()
  set_target_properties(_core PROPERTIES INSTALL_RPATH "${CMAKE_INSTALL_FULL_LIBDIR}")
endif()
install(TARGETS _core DESTINATION "${package}" COMPONENT python)
install(DIRECTORY tengen/ DESTINATION "${package}" COMPONENT python PATTERN __pycache__ EXCLUDE)
