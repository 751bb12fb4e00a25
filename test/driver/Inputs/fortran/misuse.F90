! Each macro chooses one mistake.
module tables
  use ompwarp
  real :: fixed(4), forgotten = 1
  !$omp allocate(fixed) allocator(omp_const_mem_alloc)
contains
  subroutine step(x)
    !$omp declare target
    real :: x
#if defined CONSTANT
    fixed(2) = x
#elif defined STRAY
    x = forgotten
#elif defined FLAT
    x = threadIdx%y
#elif defined RANDOM
    call random_number(x)
#endif
  end subroutine
end module

program main
  use tables
  real :: x
#ifdef LAUNCH
  call ompw_launch(1, 32)
#endif
  !$omp target teams map(x)
  call step(x)
  !$omp end target teams
#ifdef BROADCAST
  !$omp target parallel private(x)
  !$omp single
  x = 1
  !$omp end single copyprivate(x)
  !$omp end target parallel
#endif
end program
