! The second file of clauses.F90.
module settings
  use omp_lib
  implicit none
  integer :: order = 0, weights(2) = 0, linked = 0
  !$omp declare target(order, weights)
  !$omp declare target link(linked)
  real :: coefficients(4)
  !$omp allocate(coefficients) allocator(omp_const_mem_alloc)

contains

  integer function seen_here()
    integer :: seen
    !$omp target map(from: seen)
    seen = order*100 + weights(2)
    !$omp end target
    seen_here = seen
  end function

  ! Adds each element's index to it, and returns their sum and the number of threads.
  subroutine spread_out(values, count, total, threads)
    !$omp declare target
    integer :: count, values(count), total, threads, i, steps(count)
    steps = 1
    total = 0
    !$omp parallel do reduction(+: total)
    do i = 1, count
      values(i) = values(i) + i*steps(i)
      total = total + values(i)
      if (i == count) threads = omp_get_num_threads()
    end do
  end subroutine
end module

! Its module file holds the sum of the one above.
module more_settings
  use settings
end module
