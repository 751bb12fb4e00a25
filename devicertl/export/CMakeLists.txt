# The public functions as symbols, for the host and every device. Each source is one member for the
# host and one for the devices, and a link takes a member only if the program calls into it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
ompwarp_add_exported_code(${sources})
