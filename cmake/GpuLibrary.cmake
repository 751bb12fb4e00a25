# Builds a freestanding library for GPUs from the library.c of the current folder: one compilation
# for each vendor, to be embedded for each of its architectures.
include_guard()

# Sets `result` to the value of one of the flags that the wrapper gives for an architecture.
function(ompwarp_wrapper_flag result arch flag)
  execute_process(COMMAND "${PROJECT_BINARY_DIR}/bin/ompwarp-cc" --llvm=${OMPWARP_LLVM}
                          --offload=${arch} --show-flags -c
                  OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "compile=${flag}=([^\n]*)" match "${flags}")
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Adds ARCH FILE to `pairs` for each of the architectures. With -flto the bitcode has a summary, by
# which a link skips the functions that nothing calls without reading them.
function(ompwarp_compile_libc vendor)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ARCHS;LIBRARIES;FLAGS")
  foreach(library IN LISTS arg_LIBRARIES)
    list(APPEND arg_FLAGS -Xclang -mlink-builtin-bitcode -Xclang "${library}")
  endforeach()
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${vendor}.bc")
  ompwarp_compile("${file}" library.c "${OMPWARP_CLANG}" ${OMPWARP_C_FLAGS} ${arg_FLAGS} -flto
                  -emit-llvm -ffreestanding -nostdlibinc -nogpulib -fconvergent-functions
                  -fno-unroll-loops -Wno-unused-parameter)
  foreach(arch IN LISTS arg_ARCHS)
    list(APPEND pairs ${arch} "${file}")
  endforeach()
  set(pairs ${pairs} PARENT_SCOPE)
endfunction()

# Sets `pairs`, as ompwarp_embed takes them.
function(ompwarp_compile_gpu_library)
  set(pairs)
  if(OMPWARP_NVIDIA_ARCHS)
    list(GET OMPWARP_NVIDIA_ARCHS 0 arch)
    ompwarp_wrapper_flag(cuda ${arch} --cuda-path)
    # libdevice's functions come in after optimisation, so that the link can repair them.
    ompwarp_compile_libc(nvptx ARCHS ${OMPWARP_NVIDIA_ARCHS}
                         LIBRARIES "${cuda}/nvvm/libdevice/libdevice.10.bc"
                         FLAGS --target=nvptx64-nvidia-cuda -march=sm_70 --cuda-feature=+ptx63
                               "--cuda-path=${cuda}" -Wno-unknown-cuda-version
                               -Xclang -mlink-builtin-bitcode-postopt)
  endif()
  if(OMPWARP_AMD_ARCHS)
    list(GET OMPWARP_AMD_ARCHS 0 arch)
    ompwarp_wrapper_flag(rocm ${arch} --rocm-device-lib-path)
    # OCML asks about the generation only to tell those before gfx900 from the rest.
    set(libraries ocml oclc_isa_version_900 oclc_unsafe_math_off oclc_finite_only_off
                  oclc_correctly_rounded_sqrt_on)
    list(TRANSFORM libraries REPLACE ".+" "${rocm}/\\0.bc")
    ompwarp_compile_libc(amdgcn ARCHS ${OMPWARP_AMD_ARCHS} LIBRARIES ${libraries}
                         FLAGS --target=amdgcn-amd-amdhsa -Xclang -mcode-object-version=none)
  endif()
  set(pairs ${pairs} PARENT_SCOPE)
endfunction()
