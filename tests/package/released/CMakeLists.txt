cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES CXX)

find_package(trails REQUIRED)
add_executable(released program.cpp)
target_link_libraries(released PRIVATE trails::agents)
