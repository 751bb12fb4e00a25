// use_device_addr and use_device_ptr (tools/driver/hlfir/addresses.py).
#include <omp.h>
#include <ompwarp/detail/base.h>

// The byte at `offset` is the first that is mapped. Without a mapping, the address stays.
void __ompw_fortran_host_use_device(char **address, int64_t offset, int device,
                                    const ompw_site *site) {
  (void)site;
  char *copy = *address ? omp_get_mapped_ptr(*address + offset, device) : NULL;
  if (copy)
    *address = copy - offset;
}
