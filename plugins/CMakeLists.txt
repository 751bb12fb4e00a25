# Hidden, so that each executable and shared library keeps its own copy.
file(GLOB sources CONFIGURE_DEPENDS *.c cuda/*.c amdgpu/*.c host/*.c)
ompwarp_add_host_code(SOURCES ${sources} FLAGS -D_GNU_SOURCE -fvisibility=hidden)
