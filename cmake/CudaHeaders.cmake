# The headers under include/ompwarp/cudart/ that CUDA and HIP programs name, and that follow from the
# others: those that only include one, and HIP's spellings of the runtime.

# Makes each header that follows include <ompwarp/TARGET>.
macro(ompwarp_alias_headers target)
  foreach(name ${ARGN})
    ompwarp_forward_header(cudart/${name} ${target})
  endforeach()
endmacro()

ompwarp_alias_headers(cudart/cuda_runtime.h builtin_types.h cuda_profiler_api.h device_types.h
                      device_launch_parameters.h host_defines.h vector_functions.h vector_types.h)
ompwarp_alias_headers(cudart/cuda_fp16.h cuda_bf16.h cuda_pipeline.h cuda_pipeline_primitives.h
                      device_atomic_functions.h device_functions.h math_functions.h
                      hip/hip_fp16.h hip/hip_bf16.h hip/hip_bfloat16.h)
ompwarp_alias_headers(cooperative_groups.h cooperative_groups.h cooperative_groups/memcpy_async.h
                      cooperative_groups/reduce.h cooperative_groups/scan.h
                      hip/hip_cooperative_groups.h)
ompwarp_alias_headers(barrier.h cuda/barrier cuda/pipeline)
ompwarp_alias_headers(cub.h cub/cub.cuh cub/block/block_reduce.cuh cub/block/block_scan.cuh
                      cub/block/block_load.cuh cub/block/block_store.cuh cub/block/block_exchange.cuh
                      cub/block/block_adjacent_difference.cuh
                      cub/warp/warp_reduce.cuh cub/warp/warp_scan.cuh cub/util_type.cuh
                      cub/thread/thread_operators.cuh cuda/functional hipcub/hipcub.hpp)
ompwarp_alias_headers(cudart/hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_vector_types.h)

# Writes <ompwarp/NAME>, with a macro for each of the names that follow: FROM becomes TO.
function(ompwarp_write_macros name from to)
  set(text "// Written by cmake/CudaHeaders.cmake.\n")
  foreach(word IN LISTS ARGN)
    string(REGEX REPLACE "${from}" "${to}" line "${word}")
    string(APPEND text "#define ${line}\n")
  endforeach()
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/include/ompwarp/${name}" CONTENT "${text}")
  set(OMPWARP_FORWARDING_HEADERS ${OMPWARP_FORWARDING_HEADERS} ${name} PARENT_SCOPE)
endfunction()

# Sets `result` to the words of the headers that match a pattern.
function(ompwarp_words_in result pattern)
  set(words)
  foreach(header IN LISTS ARGN)
    set(path "${PROJECT_SOURCE_DIR}/include/ompwarp/${header}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" text)
    string(REGEX MATCHALL "[A-Za-z0-9_]+" all "${text}")
    list(FILTER all INCLUDE REGEX "^(${pattern})$")
    list(APPEND words ${all})
  endforeach()
  list(REMOVE_DUPLICATES words)
  set(${result} ${words} PARENT_SCOPE)
endfunction()

ompwarp_words_in(words "(make_)?cuda[A-Z].*" cudart/attributes.h cudart/errors.h cudart/driver_types.h
                 cudart/cuda_runtime_api.h cudart/cuda_runtime.h)
list(FILTER words EXCLUDE REGEX "^cudaDevAttr")
ompwarp_write_macros(cudart/hip/calls.h "^(.*)cuda(.*)$" "\\1hip\\2 \\1cuda\\2" ${words})
ompwarp_words_in(words "cudaDevAttr.+" cudart/attributes.h)
ompwarp_write_macros(cudart/hip/attributes.h "^cudaDevAttr(.*)$" "hipDeviceAttribute\\1 cudaDevAttr\\1" ${words})

# After the toolkit's own types, the spellings of ours stand for other names (spellings/toolkit.h).
ompwarp_words_in(words "dim3|(make_)?u?(char|short|int|long|longlong|float|double)[1-4]"
                 spellings/vectors.h)
ompwarp_write_macros(spellings/renamed.h "^(.+)$" "\\1 ompw_spelled_\\1" ${words} half __half nv_half
                     __nv_half half2 __half2 nv_half2 __nv_half2 nv_bfloat16 __nv_bfloat16
                     nv_bfloat162 __nv_bfloat162 __half_raw __half2_raw __nv_bfloat16_raw
                     __nv_bfloat162_raw)
