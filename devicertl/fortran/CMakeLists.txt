# Fortran: the module, its procedures as bitcode for each target, and the tool that ompwarp-fc runs.
# All go in the folder fortran/ beside libompwarp.a.
if(NOT OMPWARP_LLVM EQUAL 22)
  return()
endif()

ompwarp_add_exported_code(cudadevice.c)

set(flang "${OMPWARP_LLVM_DIR}/bin/flang")
if(NOT EXISTS "${flang}" OR NOT EXISTS "${OMPWARP_LLVM_DIR}/include/llvm-c/Core.h")
  message(STATUS "ompwarp: no Fortran with LLVM ${OMPWARP_LLVM}; it needs flang-${OMPWARP_LLVM} "
                 "and llvm-${OMPWARP_LLVM}-dev")
  return()
endif()

add_subdirectory(runtime)

set(folder "${OMPWARP_LIBRARY_DIR}/fortran")
set(here "${CMAKE_CURRENT_BINARY_DIR}")
file(MAKE_DIRECTORY "${folder}")

foreach(generator generate_module generate_matrices)
  ompwarp_compile("${here}/${generator}.o" ${generator}.c "${OMPWARP_CLANG}" ${OMPWARP_C_FLAGS})
endforeach()
# flang leaves a module file alone if its contents are the same.
add_custom_command(OUTPUT "${folder}/ompwarp.mod" VERBATIM
                   DEPENDS "${here}/generate_module.o" "${here}/generate_matrices.o"
                           ompwarp.f90 queues.inc
                   COMMAND "${OMPWARP_CLANG}" generate_matrices.o -o generate_matrices
                   COMMAND ./generate_matrices fragments.inc
                   COMMAND "${OMPWARP_CLANG}" generate_module.o -o generate_module
                   COMMAND ./generate_module constants constants.inc
                   COMMAND ./generate_module interfaces interfaces.inc
                   COMMAND "${flang}" -fopenmp -fsyntax-only -w -I "${here}" -module-dir "${folder}"
                           "${CMAKE_CURRENT_SOURCE_DIR}/ompwarp.f90"
                   COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/ompwarp.mod")
set(outputs "${folder}/ompwarp.mod")

# The program's own compilation optimises these.
foreach(arch IN LISTS OMPWARP_ARCHS ITEMS host)
  set(command "${OMPWARP_CLANG}" -fopenmp ${OMPWARP_C_FLAGS})
  if(NOT arch STREQUAL "host")
    ompwarp_device_compiler(command ${arch})
  endif()
  ompwarp_compile("${here}/${arch}.bc" procedures.c ${command} -emit-llvm
                  -fopenmp-cuda-mode -Xclang -disable-llvm-passes)
  add_custom_command(OUTPUT "${folder}/${arch}.bc" DEPENDS "${here}/${arch}.bc" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -E copy "${here}/${arch}.bc" "${folder}")
  list(APPEND outputs "${folder}/${arch}.bc")
endforeach()

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/compiler/flang/*.c")
foreach(source IN LISTS sources)
  ompwarp_member_path(object "${source}" .o)
  ompwarp_compile("${object}" "${source}" "${OMPWARP_CLANG}" ${OMPWARP_C_FLAGS}
                  -isystem "${OMPWARP_LLVM_DIR}/include")
  list(APPEND tool_objects "${object}")
endforeach()
add_custom_command(OUTPUT "${folder}/fortran-ir" DEPENDS ${tool_objects} VERBATIM
                   COMMAND "${OMPWARP_CLANG}" ${tool_objects} "-L${OMPWARP_LLVM_DIR}/lib" -lLLVM
                           -rpath "${OMPWARP_LLVM_DIR}/lib" -o "${folder}/fortran-ir")

add_custom_target(ompwarp-${OMPWARP_LLVM}-fortran ALL DEPENDS ${outputs} "${folder}/fortran-ir")
