# Runs at the end of an installation. If the prefix is that of an LLVM that ompwarp was built for, that
# LLVM becomes the default, and its clang finds ompwarp's headers as it finds <omp.h>.

file(REAL_PATH "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" prefix)
file(GLOB versions RELATIVE "${prefix}/lib/ompwarp" "${prefix}/lib/ompwarp/llvm-*")
list(TRANSFORM versions REPLACE "llvm-" "")

foreach(version IN LISTS versions)
  if(NOT EXISTS "${prefix}/bin/clang-${version}")
    continue()
  endif()
  # /usr/bin may have links to the compilers of several other prefixes.
  file(REAL_PATH "${prefix}/bin/clang-${version}" clang)
  cmake_path(GET clang PARENT_PATH bin)
  set(headers lib/clang/${version}/include)
  if(NOT bin STREQUAL "${prefix}/bin" OR NOT IS_DIRECTORY "${prefix}/${headers}")
    continue()
  endif()

  file(CREATE_LINK ompwarp/llvm-${version}/libompwarp.a "${prefix}/lib/libompwarp.a" SYMBOLIC)
  file(CREATE_LINK ompwarp-llvm${version}.pc "${prefix}/lib/pkgconfig/ompwarp.pc" SYMBOLIC)
  foreach(name ompwarp.h ompwarp)
    file(CREATE_LINK "../../../../include/${name}" "${prefix}/${headers}/${name}" SYMBOLIC)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_PREFIX}/${headers}/${name}")
  endforeach()
endforeach()
