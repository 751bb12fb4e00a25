program main
  use counting
  implicit none
  interface
    integer function twice(value) bind(c)
      integer, value :: value
    end function
  end interface
  integer :: counts(64)
  logical :: diverges
  diverges = command_argument_count() > 0
  !$omp target parallel num_threads(64) map(from: counts)
#ifdef SHARES_MAPPED
  call ompw_shared(counts)
#endif
  counts(threadIdx%x) = twice(threads_below(10))
  if (diverges .and. threadIdx%x > 40) call syncthreads()
  call syncthreads()
  !$omp end target parallel
  print "(a, i0)", "total ", sum(counts)
end program
