# Hidden, so that each executable and shared library calls its own copy (common/runtime.h).
file(GLOB sources CONFIGURE_DEPENDS */*.c)
ompwarp_add_host_code(SOURCES ${sources} FLAGS -D_GNU_SOURCE -fvisibility=hidden)
