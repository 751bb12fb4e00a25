! Times the double product of library.cpp when Fortran calls it on its own arrays.
program caller
  use omp_lib
  implicit none
  interface
    ! C = transpose(B) A, in Fortran's order.
    subroutine plan_product(a, b, c, m, n, k) bind(c)
      real(8) :: a(*), b(*), c(*)
      integer, value :: m, n, k
    end subroutine
    subroutine run_product() bind(c)
    end subroutine
  end interface
  integer, parameter :: runs = 41
  real(8), allocatable :: a(:, :), b(:, :), c(:, :)
  real(8) :: times(runs), start
  integer :: n, run, i, j, log_elements
  character(8) :: setting

  call get_environment_variable("BENCH_LOG_ELEMENTS", setting)
  log_elements = 28
  if (setting /= "") read (setting, *) log_elements
  n = max(256, 4096 / 2**((28 - log_elements) / 2))
  allocate (a(n, n), b(n, n), c(n, n))
  call random_number(a)
  call random_number(b)
  a = real(2 * a - 1, 4)
  b = real(2 * b - 1, 4)

  !$omp target data map(to: a, b) map(from: c)
  !$omp target data use_device_addr(a, b, c)
  call plan_product(a, b, c, n, n, n)
  do run = 1, runs
    start = omp_get_wtime()
    call run_product()
    times(run) = omp_get_wtime() - start
  end do
  !$omp end target data
  !$omp end target data

  do j = 1, n
    i = mod(j * 61, n) + 1
    if (.not. abs(c(i, j) - dot_product(b(:, i), a(:, j))) < 1d-13 * n) error stop "wrong result"
  end do
  do run = 1, runs / 2
    times(minloc(times, 1)) = huge(start)
  end do
  print "(a, f0.3)", "matrix/double fortran ", 1d6 * minval(times)
end program
