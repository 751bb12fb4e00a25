# The C library for GPUs: one compilation for each vendor, embedded for each of its architectures.
# The CPU device uses the host's, with a few corrections.

include("${PROJECT_SOURCE_DIR}/cmake/GpuLibrary.cmake")
ompwarp_compile_gpu_library()

if("cpu" IN_LIST OMPWARP_ARCHS)
  ompwarp_compile("${CMAKE_CURRENT_BINARY_DIR}/cpu.o" arch/cpu_bounds.c "${OMPWARP_CLANG}"
                  ${OMPWARP_C_FLAGS} -fno-builtin)
  list(APPEND pairs cpu "${CMAKE_CURRENT_BINARY_DIR}/cpu.o")
endif()

if(pairs)
  ompwarp_member_path(object library.c .device.o)
  ompwarp_embed("${object}" ${pairs})
  ompwarp_add_members("${object}")
endif()
