find_package(rapidcheck REQUIRED)
trails_tests(engine trails::engine rapidcheck)

add_executable(openspiel_check openspiel_check.cpp)
target_link_libraries(openspiel_check PRIVATE trails::engine)
