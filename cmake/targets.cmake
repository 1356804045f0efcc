# trails_library(NAME [PUBLIC libs...] [PRIVATE libs...]) makes the current folder, with its
# subfolders, the library trails::NAME.
function(trails_library name)
  cmake_parse_arguments(PARSE_ARGV 1 link "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(trails_${name} STATIC ${sources})
  add_library(trails::${name} ALIAS trails_${name})
  set_target_properties(trails_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(trails_${name} PUBLIC cxx_std_20)
  target_include_directories(trails_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/trails>)
  target_link_libraries(trails_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
endfunction()

# trails_tests(NAME libs...) makes the current folder's *_test.cpp files the program NAME_tests.
function(trails_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE trails_test_support GTest::gmock_main ${ARGN})
  # Test code is most of the build and little of the run.
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

# trails_benchmark(NAME libs...) makes NAME_bench.cpp a Google Benchmark program.
function(trails_benchmark name)
  add_executable(${name}_bench ${name}_bench.cpp)
  target_link_libraries(${name}_bench PRIVATE benchmark::benchmark ${ARGN})
endfunction()
