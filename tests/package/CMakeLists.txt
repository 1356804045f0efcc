# A sanitizer's libraries would not link into the example.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME package.InstallsAndBuildsTheExampleAgent
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()
