# The build folder's include/: a link to each header of the source tree, and a forwarding header for
# each path that a release had and the source tree does not.

if(PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  message(FATAL_ERROR "ompwarp needs a build folder of its own: pass -B build")
endif()

set(OMPWARP_FORWARDING_HEADERS "")

# Makes <ompwarp/OLD> include the headers that follow.
function(ompwarp_forward_header old)
  set(path "${PROJECT_BINARY_DIR}/include/ompwarp/${old}")
  if(IS_SYMLINK "${path}")
    file(REMOVE "${path}")
  endif()
  cmake_path(GET old PARENT_PATH folder)
  set(text "// This path stays for the programs that name it.\n")
  foreach(new IN LISTS ARGN)
    file(RELATIVE_PATH relative "/ompwarp/${folder}" "/ompwarp/${new}")
    string(APPEND text "#include \"${relative}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT "${path}" CONTENT "${text}")
  set(OMPWARP_FORWARDING_HEADERS ${OMPWARP_FORWARDING_HEADERS} ${old} PARENT_SCOPE)
endfunction()

# Forwards OLD_PREFIX<name>.h to NEW_PREFIX<name>.h for each name that follows.
macro(ompwarp_forward_headers old_prefix new_prefix)
  foreach(name ${ARGN})
    ompwarp_forward_header("${old_prefix}${name}.h" "${new_prefix}${name}.h")
  endforeach()
endmacro()

function(ompwarp_link_headers)
  set(from "${PROJECT_SOURCE_DIR}/include")
  set(to "${PROJECT_BINARY_DIR}/include")
  if(IS_SYMLINK "${to}")
    file(REMOVE "${to}")
  endif()
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${from}" "${from}/*")
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    file(MAKE_DIRECTORY "${to}/${folder}")
    file(CREATE_LINK "${from}/${header}" "${to}/${header}" SYMBOLIC)
  endforeach()
endfunction()

function(ompwarp_install_headers)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" DESTINATION include)
  foreach(header IN LISTS OMPWARP_FORWARDING_HEADERS)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES "${PROJECT_BINARY_DIR}/include/ompwarp/${header}"
            DESTINATION "include/ompwarp/${folder}")
  endforeach()
endfunction()

ompwarp_link_headers()

ompwarp_forward_headers("" thread/ index sync clock)
ompwarp_forward_headers("" warp/ shuffle)
ompwarp_forward_headers("" memory/ shared atomic)
ompwarp_forward_header(memory.h memory/access.h)
ompwarp_forward_headers("" collective/ block aggregate group group_collectives rake pair fold_atomic)
ompwarp_forward_headers("" math/ bits convert rounded minmax approx special)
# These also gave what is in other headers.
ompwarp_forward_header(vote.h warp/vote.h memory/atomic.h)
ompwarp_forward_header(warp32.h warp/warp32.h memory/atomic.h)
ompwarp_forward_header(reduce.h collective/reduce.h memory/atomic.h)
ompwarp_forward_header(packed.h math/dot.h math/packed.h math/packed_compare.h math/dynamic.h)
foreach(name scalar half_convert half_arithmetic half_math half_atomic)
  ompwarp_forward_header(${name}.h math/scalar.h memory/atomic.h)
endforeach()
ompwarp_forward_header(c_calls.h ../ompwarp.h)
ompwarp_forward_headers("" detail/ base each)
ompwarp_forward_headers(lists/ detail/lists/ list tags scalar half cooperative)
ompwarp_forward_headers(arch/host/ arch/fallback/ thread sync warp)
ompwarp_forward_header(arch/gpu/marks.h abi/marks.h)

include(CudaHeaders)
