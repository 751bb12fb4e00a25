! Exact launches: three dimensions, dynamic shared memory and queues; and the rest of `cudadevice`.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
! RUN: %run --stops --prints 'launches.F90:[0-9]+.*2048' %t wide
! RUN: %run --stops --prints 'shared' %t short
#include "Inputs/checks.F90"

module kernels
  use, intrinsic :: iso_c_binding, only: c_f_pointer
  use checks
  use ompwarp
  implicit none

contains

  subroutine transposed(out, in, rows, columns)
    !$omp declare target
    integer, value :: rows, columns
    real :: out(columns, rows), in(rows, columns), tile(17, 16)
    integer :: x, y, j
    call ompw_shared(tile)
    x = (blockIdx%x - 1)*16 + threadIdx%x
    y = (blockIdx%y - 1)*16 + threadIdx%y
    do j = 0, 15, 4
      if (x <= rows .and. y + j <= columns) tile(threadIdx%x, threadIdx%y + j) = in(x, y + j)
    end do
    call syncthreads()
    x = (blockIdx%y - 1)*16 + threadIdx%x
    y = (blockIdx%x - 1)*16 + threadIdx%y
    do j = 0, 15, 4
      if (x <= columns .and. y + j <= rows) out(x, y + j) = tile(threadIdx%y + j, threadIdx%x)
    end do
  end subroutine

  subroutine mirror(values, count)
    !$omp declare target
    integer, value :: count
    integer :: values(count)
    integer(1) :: flags(count)
    real(8) :: copies(count)
    call ompw_shared(flags)
    call ompw_shared(copies)
    flags(threadIdx%x) = 1
    copies(threadIdx%x) = values(threadIdx%x)
    call syncthreads()
    values(threadIdx%x) = int(copies(count + 1 - threadIdx%x))*flags(count + 1 - threadIdx%x)
  end subroutine

  subroutine other_names(sums, halves)
    !$omp declare target
    real :: sums(4), old(4), sine, cosine
    real(2) :: halves(2), before(2)
    real(8) :: s, c
    integer, pointer :: slots(:)
    call c_f_pointer(ompw_dynamic_shared(), slots, [4])
    slots(threadIdx%x) = threadIdx%x**2
    call syncthreads()
    CHECK(sum(slots) == 30)
    call sincospi(threadIdx%x + 0.5, sine, cosine)
    CHECK(sine == (-1)**threadIdx%x .and. cosine == 0)
    call sincos(threadIdx%x*0.25d0, s, c)
    CHECK(abs(s - sin(threadIdx%x*0.25d0)) < 1d-15 .and. abs(s*s + c*c - 1) < 1d-15)
    CHECK(abs(sinpi(threadIdx%x/6d0) - 0.5d0) < 1d-15 .eqv. threadIdx%x == 1)
    CHECK(signbit(-0.0*threadIdx%x) == 1 .and. signbit(s) == 0 .and. on_device())
    old = atomicaddreal4x4(sums, [1.0, 2.0, 3.0, 4.0])
    CHECK(old(4) < 16)
    old(:2) = atomicaddvector(sums(:2), [10.0, 20.0])
    before = atomicaddvector(halves, [1.0_2, 2.0_2])
    CHECK(before(2) == 2*before(1))
  end subroutine
end module

program main
  use kernels
  implicit none
  integer, parameter :: rows = 40, columns = 20
  real, allocatable :: a(:, :), b(:, :), sums(:)
  real(2), allocatable :: halves(:)
  integer :: seen(4, 3, 2, 2, 3, 2), values(37), i
  type(ompw_queue) :: queue
  type(ompw_graph) :: graph

  a = reshape([(i, i=1, rows*columns)], [rows, columns])
  allocate (b(columns, rows))
  call ompw_launch(dim3(3, 2, 1), dim3(16, merge(128, 4, mode("wide")), 1))
  !$omp target
  call transposed(b, a, rows, columns)
  !$omp end target
  CHECK(all(b == transpose(a)))

  seen = 0
  call ompw_launch(dim3(2, 3, 2), dim3(4, 3, 2))
  !$omp target
  associate (t => threadIdx, g => blockIdx)
    i = atomicadd(seen(t%x, t%y, t%z, g%x, g%y, g%z), blockDim%z*gridDim%y)
  end associate
  !$omp end target
  CHECK(all(seen == 6))

  values = [(i, i=1, 37)]
  queue = ompw_queue_create(0)
  !$omp target data map(values)
  call ompw_graph_begin(queue)
  call ompw_launch(1, 37, merge(64, 40 + 37*8, mode("short")), queue)
  !$omp target
  call mirror(values, 37)
  !$omp end target
  graph = ompw_graph_end(queue)
  do i = 1, 3
    call ompw_graph_run(graph, queue)
  end do
  call ompw_queue_wait(queue)
  !$omp end target data
  CHECK(all(values == [(38 - i, i=1, 37)]))
  call ompw_graph_destroy(graph)
  call ompw_queue_destroy(queue)

  sums = [0, 0, 0, 0]; halves = [0, 0]
  call ompw_launch(1, dim3(4, 1, 1), 16_8)
  !$omp target
  call other_names(sums, halves)
  !$omp end target
  CHECK(all(sums == [44, 88, 12, 16]) .and. all(halves == [4, 8]))
  call finish()
end program
