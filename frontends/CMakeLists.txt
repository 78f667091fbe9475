tengen_library(
  play
  SOURCES analysis/analysis.cpp analysis/focus.cpp analysis/json.cpp analysis/review.cpp analysis/solving.cpp
          session/database.cpp session/name_search.cpp session/session.cpp
          session/session_tree.cpp session/tree_match.cpp
          protocols/command_reader.cpp protocols/connect6.cpp protocols/engine.cpp protocols/gomocup.cpp
          protocols/gtp.cpp protocols/yixin.cpp
  USES players)
target_link_libraries(tengen_play PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(tengen_play PUBLIC TENGEN_VERSION="${PROJECT_VERSION}")

# Nothing here is hot, and the HTTP and JSON libraries are slow to optimise.
target_compile_options(tengen_play PRIVATE $<$<CONFIG:Release>:-O1>)
if(TENGEN_STANDALONE)
  add_subdirectory(standalone)
  return()
endif()
target_sources(tengen_play PRIVATE analysis/annotation.cpp session/session_resume.cpp terminal/commands.cpp
                                   terminal/dialogue.cpp terminal/live_game.cpp terminal/background_review.cpp)

# These two are targets of their own, so that the engine needs none of their libraries.
tengen_library(
  play_terminal
  SOURCES terminal/full_screen.cpp terminal/screen.cpp terminal/view.cpp
  USES play
  PRIVATE ${CURSES_LIBRARIES})
target_include_directories(tengen_play_terminal SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})

tengen_library(
  play_web
  SOURCES web/routes.cpp web/guards.cpp web/held_nets.cpp web/player_pool.cpp web/requests.cpp
          web/run_library.cpp web/server.cpp web/session_json.cpp web/workspace.cpp
  USES compare_files play
  PRIVATE httplib::httplib)
# cpp-httplib calls getaddrinfo_a, which is in this library before glibc 2.34.
target_link_libraries(tengen_play_web PRIVATE anl)
# A folder's time changes when a file is added to it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/page)
file(GLOB page web/page/*.html web/page/*.css web/page/*.js web/page/*.svg)
tengen_embed(tengen_play_web page ${page})

foreach(target play_terminal play_web)
  target_compile_options(tengen_${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_subdirectory(cli)
