# The wrappers read this list, so they know their flags before the plugins are built.
file(WRITE "${OMPWARP_LIBRARY_DIR}/plugins" "")

# Unoptimised: the time goes into LLVM's own code, and each file then compiles in a second or two.
set(compiler "${OMPWARP_CLANG}++" -std=c++17 -O0 -fPIC -fno-rtti -fno-exceptions -DNDEBUG
             -fvisibility-inlines-hidden -Wall -Wextra "-I${PROJECT_SOURCE_DIR}/include"
             -isystem "${OMPWARP_LLVM_DIR}/include")

# Sets `result` to the objects of the sources, which start with a precompiled header.
function(ompwarp_compile_after result header)
  get_filename_component(name ${header} NAME)
  set(precompiled "${CMAKE_CURRENT_BINARY_DIR}/${name}.pch")
  ompwarp_compile("${precompiled}" ${header} ${compiler} -fpch-instantiate-templates -x c++-header)
  set(objects)
  foreach(source IN LISTS ARGN)
    ompwarp_member_path(object "${source}" .o)
    ompwarp_compile("${object}" "${source}" ${compiler} -include-pch "${precompiled}")
    add_custom_command(OUTPUT "${object}" APPEND DEPENDS "${precompiled}")
    list(APPEND objects "${object}")
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# Links NAME.so. The program that loads a plugin supplies the symbols of clang and LLVM.
function(ompwarp_link_plugin name)
  set(plugin "${OMPWARP_LIBRARY_DIR}/${name}.so")
  add_custom_command(OUTPUT "${plugin}" DEPENDS ${ARGN} VERBATIM
                     COMMAND "${OMPWARP_CLANG}++" -shared -s ${ARGN} -o "${plugin}")
  file(APPEND "${OMPWARP_LIBRARY_DIR}/plugins" "${name}\n")
  set(plugins ${plugins} "${plugin}" PARENT_SCOPE)
endfunction()

if(NOT EXISTS "${OMPWARP_LLVM_DIR}/include/llvm/Passes/PassBuilder.h")
  message(WARNING "ompwarp cannot repair what LLVM ${OMPWARP_LLVM} miscompiles "
                  "(docs/internals/upstream-bugs.md). Install llvm-${OMPWARP_LLVM}-dev and "
                  "libclang-${OMPWARP_LLVM}-dev, and configure again.")
  return()
endif()

# Without this plugin, __shared__ becomes an error that says what to write.
set(plugins)
if(EXISTS "${OMPWARP_LLVM_DIR}/include/clang/Sema/Sema.h")
  file(GLOB sources CONFIGURE_DEPENDS clang/*.cpp)
  ompwarp_compile_after(objects clang/clang.h ${sources})
  ompwarp_link_plugin(cuda_keywords ${objects})
else()
  message(STATUS "ompwarp: no plugin for CUDA's keywords with LLVM ${OMPWARP_LLVM}; it needs "
                 "libclang-${OMPWARP_LLVM}-dev")
endif()

# A GPU's link loads repairs.so only, so that also holds the passes which run there.
file(GLOB sources CONFIGURE_DEPENDS passes/*.cpp passes/link/*.cpp repairs/*.cpp check/*.cpp)
ompwarp_compile_after(objects llvm.h plugin.cpp ptx_printer.cpp ${sources})
set(passes ${objects})
list(FILTER passes INCLUDE REGEX "/compiler_passes_[^/]*$")
list(FILTER passes EXCLUDE REGEX "/compiler_passes_link_[^/]*$")
set(checks ${objects})
list(FILTER checks INCLUDE REGEX "/compiler_check_[^/]*$")
list(REMOVE_ITEM objects ${passes} ${checks})
list(GET objects 0 entry_point)
ompwarp_link_plugin(regions "${entry_point}" ${passes})
# Fortran loads no other pass when it compiles.
list(FILTER passes INCLUDE REGEX "cluster_sizes")
ompwarp_link_plugin(clusters "${entry_point}" ${passes})
ompwarp_link_plugin(check "${entry_point}" ${checks})
ompwarp_link_plugin(repairs ${objects})

add_custom_target(ompwarp-${OMPWARP_LLVM}-compiler ALL DEPENDS ${plugins})
