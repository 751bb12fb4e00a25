! Fortran's calls are inlined, barriers and shuffles are not copied into the branches around them,
! a dummy argument is read again after a barrier, and no index is mapped.
! REQUIRES: llvm22
! RUN: rm -rf %t && mkdir %t && cd %t
! RUN: %fc --offload=sm_90,gfx90a %s -o program -Wl,--save-temps
! RUN: cat $(grep -l '^.target sm_90' *.s) > ptx
! RUN: FileCheck %s --check-prefix=PTX --input-file=ptx --implicit-check-not=.local \
! RUN:   --implicit-check-not=call --implicit-check-not=shfl --implicit-check-not='{{bar(rier)?\.sync}}'
! RUN: llvm-objdump -d *gfx90a*.img | FileCheck %s --check-prefix=AMD \
! RUN:   --implicit-check-not=s_swappc --implicit-check-not=scratch_ --implicit-check-not=s_barrier
! RUN: %fc --offload=cpu %s -o program && env LIBOMPTARGET_INFO=32 ./program 2>&1 \
! RUN:   | FileCheck %s --check-prefix=MAPS --implicit-check-not=Size=12,

! PTX:      {{bar(rier)?\.sync}}
! PTX:      ld.global
! PTX:      shfl.sync.bfly
! PTX:      ld.global.cg.v4
! AMD:      s_barrier
! MAPS:     Size=1024,
subroutine kernel(values, flag)
  use ompwarp
  !$omp declare target
  integer :: values(256), flag, thread, other
  thread = threadIdx%x
  other = flag
  if (thread == 1) flag = other + 1
  call syncthreads()
  if (thread == 1) values(200) = 1
  other = __shfl_xor_sync(-1, other + flag, 1)
  if (thread == 1) values(201) = 2
  values(thread) = __popc(other) + sum(__ldcg(values(129:132)))
end subroutine

program main
  use ompwarp
  integer :: values(256), flag
  values = 0
  flag = 0
  !$omp target teams num_teams(1) thread_limit(128) map(values, flag)
  !$omp parallel
  if (blockIdx%x == 1) call kernel(values, flag)
  !$omp end parallel
  !$omp end target teams
end program
