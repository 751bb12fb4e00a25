# Without clang's headers there is no plugin, and __shared__ becomes an error that says what to write.
if(NOT EXISTS "${OMPWARP_LLVM_DIR}/include/clang/Sema/Sema.h" OR
   NOT EXISTS "${OMPWARP_LLVM_DIR}/include/llvm/ADT/APInt.h")
  message(STATUS "ompwarp: no plugin for CUDA's keywords with LLVM ${OMPWARP_LLVM}; it needs "
                 "libclang-${OMPWARP_LLVM}-dev and llvm-${OMPWARP_LLVM}-dev")
  return()
endif()

set(object "${CMAKE_CURRENT_BINARY_DIR}/cuda_keywords.o")
set(plugin "${OMPWARP_LIBRARY_DIR}/cuda_keywords.so")
ompwarp_compile("${object}" cuda_keywords.cpp "${OMPWARP_CLANG}++" -std=c++17 -O1 -fPIC -fno-rtti
                -DNDEBUG -Wall -Wextra -isystem "${OMPWARP_LLVM_DIR}/include")
# The compiler that loads the plugin supplies clang's symbols.
add_custom_command(OUTPUT "${plugin}" DEPENDS "${object}" VERBATIM
                   COMMAND "${OMPWARP_CLANG}++" -shared -s "${object}" -o "${plugin}")
add_custom_target(ompwarp-${OMPWARP_LLVM}-keywords ALL DEPENDS "${plugin}")
