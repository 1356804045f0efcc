# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_TRAILS_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(trader LANGUAGES CXX)

find_package(trails REQUIRED)

add_executable(trader trader.cpp)
target_link_libraries(trader PRIVATE trails::agents)
