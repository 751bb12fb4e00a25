# Fortran's runtime library for GPUs. The CPU device uses flang's own.
include("${PROJECT_SOURCE_DIR}/cmake/GpuLibrary.cmake")
ompwarp_compile_gpu_library()
if(pairs)
  ompwarp_member_path(object library.c .device.o)
  ompwarp_embed("${object}" ${pairs})
  ompwarp_add_members("${object}")
endif()
