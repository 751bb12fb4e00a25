# The CPU device's runtime: plain C, as one object that the offload linker puts in each image.
if(NOT "cpu" IN_LIST OMPWARP_ARCHS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS */*.c ../omp/common/*.c)
# Debug information lets gdb show the current thread, and frame pointers are for sched/path.c.
set(flags ${OMPWARP_C_FLAGS} -g "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" -D_GNU_SOURCE
          -fvisibility=hidden -fno-omit-frame-pointer -fno-strict-aliasing -Wno-unused-parameter
          -idirafter "${OMPWARP_OPENMP_INCLUDE}")
foreach(source IN LISTS sources)
  set(renames)
  if(source MATCHES "/static_loop\\.c$") # omp/combined.c stands in front of these
    foreach(suffix 4 4u 8 8u)
      list(APPEND renames -D__kmpc_for_static_init_${suffix}=ompw_rt_static_init_${suffix})
    endforeach()
  endif()
  ompwarp_member_path(bitcode "${source}" .bc)
  ompwarp_compile("${bitcode}" "${source}" "${OMPWARP_CLANG}" ${flags} ${renames} -emit-llvm)
  list(APPEND bitcodes "${bitcode}")
endforeach()

# An entry point that this runtime lacks would bind to the host's libomp, and crash. A hidden
# reference cannot do that, so using one is a link error.
execute_process(COMMAND "${OMPWARP_LLVM_DIR}/bin/llvm-nm" --dynamic --defined-only
                        "${OMPWARP_OPENMP_LIB}/libomp.so" "${OMPWARP_OPENMP_LIB}/libomptarget.so"
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] (__kmpc|__tgt|kmpc?|omp[cx]?|llvm_omp)_[A-Za-z0-9_]+" symbols "${symbols}")
list(TRANSFORM symbols REPLACE " . (.+)" ".weak \\1\n.hidden \\1\n")
string(CONCAT assembly ${symbols} ".section .note.GNU-stack,\"\",%progbits\n")
file(GENERATE OUTPUT host_only.s CONTENT "${assembly}")

# An image is loaded late, so its thread-local variables would otherwise each cost a call of the C
# library. Other processors have descriptors by default.
set(quick_tls)
if(CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(quick_tls -mtls-dialect=gnu2)
endif()

set(runtime "${CMAKE_CURRENT_BINARY_DIR}/cpu_runtime")
add_custom_command(OUTPUT "${runtime}.o" VERBATIM
                   DEPENDS ${bitcodes} "${CMAKE_CURRENT_BINARY_DIR}/host_only.s"
                   COMMAND "${OMPWARP_LLVM_DIR}/bin/llvm-link" ${bitcodes} -o "${runtime}.bc"
                   COMMAND "${OMPWARP_CLANG}" -O2 -fPIC ${quick_tls} -r "${runtime}.bc" host_only.s
                           -o "${runtime}.o")
ompwarp_embed("${runtime}.device.o" cpu "${runtime}.o")
ompwarp_add_members("${runtime}.device.o")
