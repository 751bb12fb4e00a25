! Optional arguments in regions and in data constructs, present and absent.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
! With this, flang passes every scalar of the file in another way.
! RUN: %fc -DCOPIES -module-dir %t.modules %s -o %t.copies
! RUN: %run %t.copies
#include "Inputs/checks.F90"

module optionals
  use checks
  implicit none

  type pair
    integer :: first, second
  end type

contains

  integer function or_zero(number, list)
    !$omp declare target
    integer, optional :: number, list(:)
    or_zero = 0
    if (present(number)) or_zero = number
    if (present(list)) or_zero = or_zero + sum(list)
  end function

  integer function scalars(on_device, number, wide, flag, two, word) result(total)
    logical :: on_device
    integer, optional :: number
    complex(8), optional :: wide
    logical, optional, value :: flag
    type(pair), optional :: two
    character(*), optional :: word
    integer :: i
    total = 0
    !$omp target teams distribute parallel do reduction(+: total) if(target: on_device)
    do i = 1, 2
      if (present(word)) CHECK(word == "abc")
      total = total + or_zero(number)
      if (present(wide)) total = total + nint(aimag(wide))
      if (present(flag)) total = total + merge(100, 0, flag)
      if (present(two)) total = total + two%second
      if (present(word)) total = total + 10000*len(word)
    end do
  end function

  integer function arrays(n, shaped, sized, owned) result(total)
    integer :: n, own
    integer, optional :: shaped(:), sized(2, n)
    integer, optional, allocatable :: owned(:)
    total = 0; own = 0
#ifdef COPIES
    !$omp target map(total) firstprivate(own)
#else
    !$omp target map(total)
#endif
    total = own + or_zero(list=shaped)
    if (present(sized)) total = total + sum(sized)
    if (present(owned)) total = total + sum(owned)
    !$omp end target
  end function

  integer function staged(shaped, sized, number) result(total)
    integer, optional :: shaped(:), sized(3), number
    total = 0
    !$omp target enter data map(alloc: shaped, sized, number)
    !$omp target update to(shaped, sized, number)
    !$omp target data map(shaped, sized, number)
    !$omp target map(total, number)
    total = or_zero(number, shaped)
    CHECK(present(shaped) .eqv. present(sized))
    if (present(sized)) sized = -sized
    if (present(number)) number = total
    !$omp end target
    !$omp end target data
    !$omp target exit data map(from: shaped, sized, number)
  end function
end module

program main
  use optionals
  integer, allocatable :: owned(:)
  integer :: three(3), number, pass
  do pass = 0, 1
    CHECK(scalars(pass == 0) == 0)
    CHECK(scalars(pass == 0, 1, flag=.true.) == 202)
    CHECK(scalars(pass == 0, wide=(0d0, 10d0), two=pair(0, 1000), word="abc") == 62020)
  end do
  owned = [100, 200]
  CHECK(arrays(2) == 0)
  three = [10, 20, 30]
  CHECK(arrays(2, three(:2), owned=owned) == 330)
  CHECK(arrays(1, sized=three) == 30)
  CHECK(staged() == 0)
  number = 5
  CHECK(staged(owned, three, number) == 305)
  CHECK(all(three == [-10, -20, -30]) .and. number == 305)
  call finish()
end program
