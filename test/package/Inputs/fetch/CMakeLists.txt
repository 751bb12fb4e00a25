cmake_minimum_required(VERSION 3.21)
project(user C)
include(FetchContent)
FetchContent_Declare(ompwarp GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
FetchContent_MakeAvailable(ompwarp)

add_executable(hello "${ompwarp_SOURCE_DIR}/examples/hello.c")
target_link_libraries(hello PRIVATE ompwarp::ompwarp)
