cmake_minimum_required(VERSION 3.25)
project(trails VERSION 1.0.0 DESCRIPTION "A Colored Trails platform for negotiation research"
        LANGUAGES CXX)

option(TRAILS_DESKTOP "Build trails-desktop, which needs SFML and Pango" ON)
option(TRAILS_TESTS "Build the tests and benchmarks" ON)
option(TRAILS_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

foreach(folder engine boards learned agents coach arena lab ui/cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
if(TRAILS_DESKTOP AND EXISTS ${PROJECT_SOURCE_DIR}/ui/desktop/CMakeLists.txt)
  add_subdirectory(ui/desktop)
endif()
if(TRAILS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
