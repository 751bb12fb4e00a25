! Queues and graphs hold regions over every kind of array, and each region has the descriptors of its
! own time.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
#include "Inputs/checks.F90"

module steps
  implicit none
  integer, parameter :: n = 50
  integer, allocatable :: terms(:)
  type field
    integer, allocatable :: values(:)
  end type
contains
  subroutine step(cells)
    integer, intent(inout) :: cells(:)
    integer :: i
    !$omp target teams distribute parallel do
    do i = 1, size(cells)
      cells(i) = cells(i)*3 + terms(i - 1)
    end do
  end subroutine

  ! Adds the view's lower bound.
  subroutine shift(view)
    integer, pointer, intent(in) :: view(:)
    integer :: i
    !$omp target teams distribute parallel do
    do i = lbound(view, 1), ubound(view, 1)
      view(i) = view(i) + lbound(view, 1)
    end do
  end subroutine
end module

program main
  use checks
  use iso_c_binding
  use omp_lib
  use ompwarp
  use steps
  implicit none
  integer, allocatable, target :: cells(:), unmapped(:), absent(:)
  integer, pointer :: view(:)
  integer, target :: seen(n)
  integer :: expected(n), i, round
  type(field) :: whole
  type(ompw_queue) :: queue, other
  type(ompw_graph) :: graph
  type(ompw_event) :: start, done
  type(c_ptr) :: copy

  allocate(cells(n), unmapped(n), terms(0:n - 1), whole%values(n), source=0)
  terms(:) = [(i, i=1, n)]
  expected = 0
  !$omp target enter data map(to: cells, terms, whole%values)
  queue = ompw_queue_create(omp_get_default_device())
  other = ompw_queue_create(omp_get_default_device())
  start = ompw_queue_mark(queue)
  call ompw_use_queue(queue)
  call ompw_graph_begin(queue)
  call step(cells)
  do round = 1, 2
    view(10*round:) => cells
    call shift(view)
  end do
  !$omp target teams distribute parallel do map(whole%values)
  do i = 1, n
    if (.not. allocated(absent)) whole%values(i) = whole%values(i) + cells(i)
  end do
  graph = ompw_graph_end(queue)
  do round = 1, 2
    call ompw_graph_run(graph, queue)
    call step(cells(1:n))
    expected = (expected*3 + terms + 30)*3 + terms
  end do
  call ompw_graph_destroy(graph)

  ! Another queue copies the result out.
  done = ompw_queue_mark(queue)
  call ompw_queue_after(other, done)
  copy = omp_get_mapped_ptr(c_loc(cells), omp_get_default_device())
  call ompw_copy_on(other, c_loc(seen), copy, c_sizeof(seen))
  call ompw_queue_wait(other)
  CHECK(all(seen == expected))
  CHECK(ompw_event_seconds(start, done) > 0)
  call ompw_event_wait(done)
  call ompw_event_destroy(done)
  CHECK(c_associated(ompw_queue_native(queue)))

  ! These two show the host a result, and wait.
  call ompw_fill_on(queue, copy, 0, c_sizeof(seen))
  call step(cells)
  !$omp target teams distribute parallel do map(from: unmapped(2:n))
  do i = 2, n
    unmapped(i) = cells(i)
  end do
  CHECK(unmapped(1) == 0 .and. all(unmapped(2:) == terms(1:)))
  !$omp target exit data map(from: whole%values)
  CHECK(all(whole%values == (terms + 30) + ((terms + 30)*9 + 4*terms + 30)))
  !$omp target
  CHECK(size(cells) == n)
  !$omp end target
  call ompw_use_queue(ompw_no_queue)
  call ompw_queue_destroy(queue)
  call finish()
end program
