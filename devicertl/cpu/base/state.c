// The variables of the running kernel.
#include "state.h"

_Thread_local ompw_kernel_state ompw_cpu_kernel;
struct ompw_cpu_checked ompw_cpu_checked;
bool ompw_cpu_in_trial;
_Thread_local ompw_thread *ompw_cpu_current;
__attribute__((visibility("default"))) ompw_cpu_image ompw_cpu_this_image;

// A 64-bit linear congruential generator with Knuth's constants, whose high bits are good.
unsigned ompw_cpu_random(unsigned bound) {
  ompw_cpu_kernel.random = ompw_cpu_kernel.random * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)((ompw_cpu_kernel.random >> 32) * bound >> 32);
}
