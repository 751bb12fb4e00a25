cmake_minimum_required(VERSION 3.21)
project(user C)
find_package(ompwarp 0.1 REQUIRED)

add_executable(hello "${EXAMPLES}/hello.c")
target_link_libraries(hello PRIVATE ompwarp::ompwarp)

# The kernels are in a shared library, whose user knows nothing of OpenMP.
add_library(kernels SHARED ../kernels.c)
target_link_libraries(kernels PRIVATE ompwarp::ompwarp)
add_executable(caller ../caller.c)
target_link_libraries(caller PRIVATE kernels)
