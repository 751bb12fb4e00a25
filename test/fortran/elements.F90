! Maps of strings and polymorphic arrays, whose elements flang alone takes for too small.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
#include "Inputs/checks.F90"

module elements
  use checks
  implicit none

  type base
    integer :: number
  end type

  type, extends(base) :: extended
    real(8) :: more(3) = 0
  end type

contains

  subroutine double_numbers(list)
    class(base) :: list(:)
    integer :: i
    !$omp target teams distribute parallel do
    do i = 1, size(list)
      list(i)%number = 2*list(i)%number
    end do
  end subroutine

  subroutine deferred_lengths()
    character(:), allocatable :: word, words(:), missing
    word = "hello"
    words = ["abc", "def"]
    !$omp target
    CHECK(word == "hello" .and. words(2) == "def" .and. .not. allocated(missing))
    word(5:5) = "!"
    words(2)(3:3) = "!"
    !$omp end target
    CHECK(word == "hell!" .and. words(2) == "de!")
  end subroutine

  subroutine assumed_lengths(n, word, sized, shaped, wide)
    integer :: n
    character(*) :: word, sized(n, 3), shaped(:, :)
    character(*, 4) :: wide(2)
    !$omp target data map(to: sized, shaped)
    !$omp target
    CHECK(len(word) == 13 .and. word(13:13) == "m" .and. len(sized) == 3)
    sized(1, 2) = "one"; sized(2, 3) = "two"
    shaped(1, 2) = "one"; shaped(2, 3) = "two"
    wide(2)(2:2) = 4_"!"
    !$omp end target
    !$omp target update from(sized(2, :), shaped(2, :))
    !$omp end target data
  end subroutine

  subroutine constant_lengths()
    character(4) :: fixed(3, 3)
    character(4), allocatable :: owned(:, :)
    fixed = "abcd"
    owned = fixed
    !$omp target map(fixed(:, 2:3), owned(:, 2:3))
    fixed(1, 2)(1:1) = "!"; fixed(3, 3)(4:4) = "!"
    owned(1, 2)(1:1) = "!"; owned(3, 3)(4:4) = "!"
    !$omp end target
    CHECK(fixed(1, 2) == "!bcd" .and. fixed(3, 3) == "abc!" .and. count(fixed == "abcd") == 7)
    CHECK(all(owned == fixed))
  end subroutine
end module

program main
  use elements
  type(extended) :: list(5)
  character(3) :: sized(2, 3), shaped(2, 3)
  character(2, 4) :: wide(2)
  list%number = [1, 2, 3, 4, 5]
  call double_numbers(list)
  CHECK(all(list%number == [2, 4, 6, 8, 10]))
  call deferred_lengths()
  sized = "abc"; shaped = "abc"; wide = 4_"ab"
  call assumed_lengths(2, "abcdefghijklm", sized, shaped, wide)
  CHECK(sized(2, 3) == "two" .and. count(sized == "abc") == 5 .and. all(shaped == sized))
  CHECK(wide(2) == 4_"a!")
  call constant_lengths()
  call finish()
end program
