if(EMSCRIPTEN)
  add_executable(engine highway.cpp page_engine.cpp ../web/routes.cpp ../web/workspace.cpp
                        ../web/player_pool.cpp ../web/requests.cpp ../web/session_json.cpp)
  set_target_properties(engine PROPERTIES SUFFIX .js)
  target_compile_options(engine PRIVATE -Os)
  # Above -O1 it would run Binaryen, which conda-forge has only in too old a version.
  target_link_options(
    engine PRIVATE -O1 -Wno-version-check LINKER:--strip-all --bind -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
                   -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB)
else()
  add_executable(engine highway.cpp ../cli/pbrain.cpp)
  set_target_properties(engine PROPERTIES OUTPUT_NAME pbrain-tengen)
  target_link_options(engine PRIVATE -static -s LINKER:--gc-sections)
endif()
target_link_libraries(engine PRIVATE tengen_play hwy::hwy)
