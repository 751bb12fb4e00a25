# The public functions as symbols. Each source is one member for the host and one for the devices.
ompwarp_add_exported_code(cooperative.c half.c scalar.c)
# clang reads a vendor's math library when it compiles, and not when it links.
ompwarp_add_exported_code(special.c WITH_VENDOR_MATH)
