module counting
  use ompwarp
contains
  integer function threads_below(limit)
    !$omp declare target
    integer, value :: limit
    threads_below = syncthreads_count(threadIdx%x < limit)
  end function
end module
