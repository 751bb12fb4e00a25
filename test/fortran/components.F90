! Derived types with allocatable components, whose maps flang alone leaves incomplete.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
! Once a file maps a whole variable of a type, flang uses a mapper for the type's implicit maps too.
! RUN: %fc -DMAPPERS -module-dir %t.modules %s -o %t.mappers
! RUN: %run %t.mappers
#include "Inputs/checks.F90"

module components
  use checks
  use iso_c_binding
  use omp_lib
  implicit none

  type border
    integer :: shift
    integer, allocatable :: values(:)
  end type

  type field
    integer :: n
    integer, allocatable :: cells(:)
    integer :: factor, marks(2)
    type(border) :: edge
  end type

  type patch
    integer, allocatable :: cells(:)
    type(patch), pointer :: next => null()
  end type

contains

  type(field) function new_field(factor)
    integer :: factor, i
    new_field = field(40, [(i, i=1, 40)], factor, [0, 0], border(100, [(1000, i=1, 40)]))
  end function

  logical function holds(f, factor, shift)
    type(field) :: f
    integer :: factor, shift, i
    holds = all(f%cells == [(factor*i + shift, i=1, 40)])
  end function

  subroutine scale_cell(f, i)
    !$omp declare target
    type(field) :: f
    integer :: i
    f%cells(i) = f%factor*f%cells(i)
  end subroutine

  subroutine negate_cell(f, i)
    !$omp declare target
    type(field) :: f
    integer :: i
    f%cells(i) = -f%cells(i)
  end subroutine

  subroutine other_components()
    type(field) :: f
    integer :: i
    f = new_field(2)
    !$omp target teams distribute parallel do
    do i = 1, f%n
      f%cells(i) = f%factor*f%cells(i) + f%edge%values(i) + f%edge%shift
      if (i <= 2) f%marks(i) = i
      CHECK(f%n == 40)
    end do
    CHECK(holds(f, 2, 1100) .and. all(f%marks == [1, 2]))
    f = new_field(3)
    !$omp target teams distribute parallel do map(from: f%cells)
    do i = 1, f%n
      f%cells(i) = f%factor*i + f%edge%values(i)
    end do
    CHECK(holds(f, 3, 1000) .and. f%factor == 3)
    !$omp target teams distribute parallel do map(to: f%factor)
    do i = 1, 40
      f%cells(i) = f%factor*i + f%edge%shift
    end do
    CHECK(holds(f, 3, 100))
    !$omp target map(to: f%cells)
    f%marks = f%cells(:2) + f%n
    !$omp end target
    CHECK(all(f%marks == [143, 146]))
#ifdef MAPPERS
    !$omp target map(to: f) map(from: f%cells)
    f%edge%values(1) = 0
    f%factor = 5
    f%cells(:) = f%edge%values + f%factor
    !$omp end target
    CHECK(f%cells(1) == 5 .and. all(f%cells(2:) == 1005))
    CHECK(f%factor == 3 .and. f%edge%values(1) == 1000)
#endif
  end subroutine

  subroutine whole_variables()
    type(field), target :: f
    integer :: i
    f = new_field(2)
    !$omp target teams distribute parallel do
    do i = 1, 40
      f%cells(i) = f%cells(i) + 1
      call scale_cell(f, i)
    end do
    CHECK(holds(f, 2, 2) .and. omp_target_is_present(c_loc(f), omp_get_default_device()) == 0)
#ifndef MAPPERS
    !$omp target enter data map(to: f%cells)
    !$omp target teams distribute parallel do
    do i = 1, 40
      f%cells(i) = f%cells(i) + 1
      call negate_cell(f, i)
    end do
    !$omp target exit data map(from: f%cells)
    CHECK(holds(f, -2, -3))
#endif
  end subroutine

#ifdef MAPPERS
  subroutine scale_object(f)
    class(field) :: f
    integer :: i
    !$omp target teams distribute parallel do map(f)
    do i = 1, f%n
      f%cells(i) = f%factor*f%cells(i)
    end do
  end subroutine

  subroutine nested_components()
    type(field) :: f
    integer, allocatable :: own(:)
    f = new_field(2)
    own = [7, 8]
    !$omp target map(f) firstprivate(own)
    own(1) = own(1) + own(2)
    f%edge%values(1) = own(1) + f%cells(40)
    !$omp end target
    CHECK(f%edge%values(1) == 55 .and. own(1) == 7)
  end subroutine

  subroutine references()
    type(field), target :: f, pair(2)
    f = new_field(2)
    pair = f
    !$omp target enter data map(to: f)
    f%factor = 3
    !$omp target map(f, pair)
    pair(2)%cells(1) = f%factor
    f%factor = 4
    !$omp end target
    CHECK(pair(2)%cells(1) == 2 .and. f%factor == 3)
    !$omp target exit data map(from: f)
    CHECK(f%factor == 4 .and. omp_target_is_present(c_loc(f), omp_get_default_device()) == 0)
    CHECK(omp_target_is_present(c_loc(pair), omp_get_default_device()) == 0)
  end subroutine

  subroutine recursive_type()
    type(patch) :: first
    first%cells = [1, 2]
    !$omp target map(first)
    first%cells(2) = sum(first%cells)
    !$omp end target
    CHECK(all(first%cells == [1, 3]))
  end subroutine

  subroutine updates()
    type(field) :: f, grid(2, 3)
    type(field), allocatable :: list(:)
    f = new_field(2)
    deallocate (f%cells)
    grid = new_field(2)
    list = grid(:, 1)
    !$omp target enter data map(alloc: f, list) map(to: grid)
    !$omp target update to(f, list)
    !$omp target
    CHECK(f%edge%values(40) == 1000 .and. .not. allocated(f%cells) .and. list(2)%cells(40) == 40)
    f%edge%values(40) = 1
    list(1)%cells(1) = 2; list(2)%cells(1) = 3
    grid(1, 3)%cells(1) = 4; grid(2, 3)%edge%values(1) = 5
    grid(1, 1)%cells(2) = 6; grid(1, 2)%cells(2) = 7; grid(1, 3)%cells(2) = 8
    !$omp end target
    !$omp target update from(f, list(2), grid(2, :))
    CHECK(grid(1, 3)%cells(1) == 1 .and. grid(2, 3)%edge%values(1) == 5)
    !$omp target update from(grid(1, 1:3:2))
    !$omp target exit data map(delete: f, list, grid)
    CHECK(f%edge%values(40) == 1 .and. list(1)%cells(1) == 1 .and. list(2)%cells(1) == 3)
    CHECK(grid(1, 1)%cells(2) == 6 .and. grid(1, 2)%cells(2) == 2 .and. grid(1, 3)%cells(2) == 8)
  end subroutine

  subroutine described_variables()
    type(field), allocatable :: one, list(:)
    integer :: pass, i
    one = new_field(2)
    call scale_object(one)
    CHECK(holds(one, 2, 0))
    do pass = 3, 4
      one%factor = pass
      !$omp target enter data map(to: one)
      !$omp target teams distribute parallel do
      do i = 1, one%n
        one%cells(i) = one%factor*one%cells(i)
      end do
      !$omp target exit data map(from: one)
    end do
    CHECK(holds(one, 24, 0))
    do pass = 1, 2
      list = [(new_field(4 + i), i=1, pass)]
      !$omp target teams distribute parallel do
      do i = 1, 40
        list(1)%cells(i) = list(pass)%factor*list(1)%cells(i)
      end do
      CHECK(holds(list(1), 4 + pass, 0))
    end do
  end subroutine
#endif
end module

program main
  use components
  call other_components()
  call whole_variables()
#ifdef MAPPERS
  call nested_components()
  call references()
  call recursive_type()
  call updates()
  call described_variables()
#endif
  call finish()
end program
