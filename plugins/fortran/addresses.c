// What the device has of a variable, for tools/driver/hlfir/addresses.py and components.py.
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

int __ompw_fortran_host_is_present(const void *address, int device, const ompw_site *site) {
  (void)site;
  return omp_target_is_present(address, device);
}
