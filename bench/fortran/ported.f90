! Kernels as a port from CUDA Fortran has them (`exact`), under `target teams` and `parallel`
! (`teams`), and as plain loops (`plain`). ported.cu has them in CUDA C. Prints each one's median time.
module ported
  use ompwarp
  implicit none
  integer, parameter :: tile = 16

contains

  subroutine multiply(c, a, b, n, x, y, block_x, block_y)
    !$omp declare target
    integer, value :: n, x, y, block_x, block_y
    real :: c(n, n), a(n, n), b(n, n), as(tile, tile), bs(tile, tile), total
    integer :: i, j, first, k
    call ompw_shared(as)
    call ompw_shared(bs)
    i = (block_x - 1)*tile + x
    j = (block_y - 1)*tile + y
    total = 0
    do first = 0, n - 1, tile
      as(x, y) = a(i, first + y)
      bs(x, y) = b(first + x, j)
      call syncthreads()
      do k = 1, tile
        total = total + as(x, k)*bs(k, y)
      end do
      call syncthreads()
    end do
    c(i, j) = total
  end subroutine

  subroutine turn(out, in, n, x, y, block_x, block_y)
    !$omp declare target
    integer, value :: n, x, y, block_x, block_y
    real :: out(n, n), in(n, n), square(33, 32)
    integer :: j
    call ompw_shared(square)
    do j = 0, 31, 8
      square(x, y + j) = in((block_x - 1)*32 + x, (block_y - 1)*32 + y + j)
    end do
    call syncthreads()
    do j = 0, 31, 8
      out((block_y - 1)*32 + x, (block_x - 1)*32 + y + j) = square(y + j, x)
    end do
  end subroutine

  subroutine smooth(out, in, n)
    !$omp declare target
    integer, value :: n
    real :: out(n, n), in(n, n)
    integer :: i, j
    i = (blockIdx%x - 1)*blockDim%x + threadIdx%x
    j = (blockIdx%y - 1)*blockDim%y + threadIdx%y
    if (i > 1 .and. i < n .and. j > 1 .and. j < n) &
      out(i, j) = 0.25*(in(i - 1, j) + in(i + 1, j) + in(i, j - 1) + in(i, j + 1))
  end subroutine
end module

program bench
  use omp_lib
  use ported
  implicit none
  integer, parameter :: tensors = 1000000, runs = 21, tiny_runs = 2001
  real, allocatable :: a(:, :), c(:, :), expected(:, :)
  real(8), allocatable :: f(:, :, :), r(:)
  real(8) :: times(tiny_runs), q(3, 3)
  integer :: n, run, i, j, k, l

  n = 4096
  allocate (a(n, n), c(n, n), f(3, 3, tensors), r(tensors))
  do concurrent(i=1:n, j=1:n)
    a(i, j) = mod(i - 1 + 3*(j - 1), 8)
  end do
  do concurrent(j=1:3, k=1:3, i=1:tensors)
    f(j, k, i) = mod(i + j*k + j, 5)
  end do
  c = 0
  !$omp target enter data map(to: a, c, f) map(alloc: r)

  expected = matmul(a(:8, :), a(:, :8))
  do run = 1, runs
    call start()
    call ompw_launch(dim3(n/tile, n/tile, 1), dim3(tile, tile, 1))
    !$omp target
    call multiply(c, a, a, n, threadIdx%x, threadIdx%y, blockIdx%x, blockIdx%y)
    !$omp end target
    call finish("product exact", runs)
  end do
  do run = 1, runs
    call start()
    !$omp target teams num_teams((n/tile)**2) thread_limit(tile*tile)
    !$omp parallel
    call multiply(c, a, a, n, mod(threadIdx%x - 1, tile) + 1, (threadIdx%x - 1)/tile + 1, &
                  mod(blockIdx%x - 1, n/tile) + 1, (blockIdx%x - 1)/(n/tile) + 1)
    !$omp end parallel
    !$omp end target teams
    call finish("product teams", runs)
  end do

  expected = transpose(a)
  do run = 1, 10*runs
    call start()
    call ompw_launch(dim3(n/32, n/32, 1), dim3(32, 8, 1))
    !$omp target
    call turn(c, a, n, threadIdx%x, threadIdx%y, blockIdx%x, blockIdx%y)
    !$omp end target
    call finish("transpose exact", 10*runs)
  end do
  do run = 1, 10*runs
    call start()
    !$omp target teams num_teams((n/32)**2) thread_limit(256)
    !$omp parallel
    call turn(c, a, n, mod(threadIdx%x - 1, 32) + 1, (threadIdx%x - 1)/32 + 1, &
              mod(blockIdx%x - 1, n/32) + 1, (blockIdx%x - 1)/(n/32) + 1)
    !$omp end parallel
    !$omp end target teams
    call finish("transpose teams", 10*runs)
  end do

  expected = 0
  expected(2:n - 1, 2:n - 1) = (a(:n - 2, 2:n - 1) + a(3:, 2:n - 1) + a(2:n - 1, :n - 2) + a(2:n - 1, 3:))/4
  do run = 1, 10*runs
    call start()
    call ompw_launch(dim3(n/32, n/8, 1), dim3(32, 8, 1))
    !$omp target
    call smooth(c, a, n)
    !$omp end target
    call finish("stencil exact", 10*runs)
  end do
  do run = 1, 10*runs
    call start()
    !$omp target teams distribute parallel do collapse(2)
    do j = 2, n - 1
      do i = 2, n - 1
        c(i, j) = 0.25*(a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1))
      end do
    end do
    call finish("stencil plain", 10*runs)
  end do

  expected = a(:32, :1)
  do run = 1, tiny_runs
    call start()
    !$omp target teams distribute parallel do
    do i = 1, 32
      c(i, 1) = a(i, 1)
    end do
    call finish("tiny plain", tiny_runs)
  end do

  deallocate (expected)
  do run = 1, 10*runs
    call start()
    !$omp target teams distribute parallel do private(q, j, k, l)
    do i = 1, tensors
      do k = 1, 3
        do j = 1, 3
          q(j, k) = 0
          do l = 1, 3
            q(j, k) = q(j, k) + f(j, l, i)*f(l, k, i)
          end do
        end do
      end do
      r(i) = sum(q)
    end do
    call finish("small_matmul loops", 10*runs)
  end do
  do run = 1, 10*runs
    call start()
    !$omp target teams distribute parallel do
    do i = 1, tensors
      r(i) = sum(matmul(f(:, :, i), f(:, :, i)))
    end do
    call finish("small_matmul plain", 10*runs)
  end do

contains

  subroutine start()
    times(run) = omp_get_wtime()
  end subroutine

  ! After the last run, checks the result and clears it.
  subroutine finish(name, last)
    character(*), intent(in) :: name
    integer, intent(in) :: last
    integer :: m
    times(run) = omp_get_wtime() - times(run)
    if (run < last) return
    !$omp target update from(c, r)
    if (allocated(expected)) then
      if (any(c(:size(expected, 1), :size(expected, 2)) /= expected)) error stop name//": wrong result"
    else
      do m = 1, tensors
        if (r(m) /= sum(matmul(f(:, :, m), f(:, :, m)))) error stop name//": wrong result"
      end do
    end if
    c = 0; r = 0
    !$omp target update to(c, r)
    do m = 1, last
      if (2*count(times(:last) < times(m)) <= last .and. 2*count(times(:last) > times(m)) <= last) exit
    end do
    print "('ported/', a, 1x, f0.3)", name, 1d6*times(m)
  end subroutine
end program
