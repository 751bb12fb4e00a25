! Everyday statements give in a kernel what flang and its own runtime give on the host.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
! RUN: %run --stops --prints 'statements.F90:[0-9]+.*DIM' %t misuse
#include "Inputs/checks.F90"
#define PUT(value) call put(out(:, i), lines(:, i), real(value, 8), __LINE__)
#define TEST(value) PUT(merge(1, 0, value))
#define BOTH(value) PUT(real(value)); PUT(aimag(value))

module statements
  implicit none
  type :: particle
    real(8) :: x(3) = 0, mass = 1
    integer :: tag = -1
  end type
  type :: owner
    integer :: count = 7
    type(particle), allocatable :: members(:)
  end type
  interface put
    module procedure put_one, put_list, put_table
  end interface

contains

  ! lines(1) counts the values.
  subroutine put_one(out, lines, value, line)
    !$omp declare target
    real(8) :: out(*)
    integer :: lines(*)
    real(8), value :: value
    integer, value :: line
    lines(1) = lines(1) + 1
    out(lines(1) + 1) = value
    lines(lines(1) + 1) = line
  end subroutine

  subroutine put_list(out, lines, values, line)
    !$omp declare target
    real(8) :: out(*)
    integer :: lines(*), i
    real(8), intent(in) :: values(:)
    integer, value :: line
    !dir$ nounroll
    do i = 1, size(values)
      call put_one(out, lines, values(i), line)
    end do
  end subroutine

  subroutine put_table(out, lines, values, line)
    !$omp declare target
    real(8) :: out(*)
    integer :: lines(*), j
    real(8), intent(in) :: values(:, :)
    integer, value :: line
    !dir$ nounroll
    do j = 1, size(values, 2)
      call put_list(out, lines, values(:, j), line)
    end do
  end subroutine

  subroutine twice(v)
    !$omp declare target
    real(8) :: v(3)
    v = 2*v
  end subroutine

  real(8) function total(v)
    !$omp declare target
    real(8), intent(in) :: v(:, :)
    total = sum(v)
  end function

  function cross(u, v)
    !$omp declare target
    real(8), intent(in) :: u(3), v(3)
    real(8) :: cross(3)
    cross = cshift(u, 1)*cshift(v, 2) - cshift(u, 2)*cshift(v, 1)
  end function

  function ramp(n)
    !$omp declare target
    integer, intent(in) :: n
    integer :: ramp(n), j
    ramp = [(j*j, j=1, n)]
  end function

  function grown(n) result(list)
    !$omp declare target
    integer, intent(in) :: n
    integer, allocatable :: list(:), other(:)
    integer :: status
    allocate (other(0:n), source=4, stat=status)
    other = [other, status, lbound(other)]
    call move_alloc(other, list)
  end function

  ! The second automatic array is too large for the stack.
  real(8) function reversed(v)
    !$omp declare target
    real(8), intent(in) :: v(:)
    real(8) :: near(size(v)), far(size(v), 20)
    near = v(size(v):1:-1)
    far(:, nint(v(1))/8 + 1) = near
    reversed = far(3, nint(v(1))/8 + 1) - near(5)
  end function

  real(8) function owned(n)
    !$omp declare target
    integer, intent(in) :: n
    type(owner) :: first, second
    allocate (first%members(n + 1))
    second = first
    first%members%mass = 5
    owned = second%count + sum(second%members%mass) + 10*sum(first%members%mass) + second%members(1)%tag
  end function

  complex(8) function rotated(z, by)
    !$omp declare target
    complex(8), value :: z
    complex(4), value :: by
    rotated = z*by
  end function

  integer function letters(text)
    !$omp declare target
    character(*), intent(in) :: text
    letters = 1000*len(text) + ichar(text(2:2))
  end function

  ! A kind that no GPU has, in a file with device code.
  real(8) function extended(x)
    real(8), intent(in) :: x
    real(selected_real_kind(18)) :: wide
    wide = x
    extended = real((wide + 2d0**(-60)) - wide, 8)*2d0**60
  end function
end module

program main
  use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
  use checks
  use statements
  implicit none
  integer, parameter :: n = 5, most = 500
  real(8), allocatable :: a(:, :), f(:, :, :), long(:, :)
  real(8) :: out(most, n), expected(most, n), t(3), m(3, 3), x
  integer :: lines(most, n), counts(n), i, j, k
  real :: y
  complex(8) :: z
  complex :: w
  character(8) :: word
  type(particle) :: p, q, cloud(3, n)

  if (mode("misuse")) then
    k = 3; m = 1
    !$omp target
    t = sum(m, k)
    !$omp end target
  end if

  call start()
  do i = 1, n
    k = mod(i, 2) + 1; x = 0.7d0*i; y = 1.3*i
#include "Inputs/statements.inc"
  end do
  expected = out; counts = lines(1, :)

  call start()
  !$omp target teams distribute parallel do private(t, m, x, y, z, w, word, p, q, j, k)
  do i = 1, n
    k = mod(i, 2) + 1; x = 0.7d0*i; y = 1.3*i
#include "Inputs/statements.inc"
    CHECK(lines(1, i) > 300)
  end do

  CHECK(all(lines(1, :) == counts) .and. extended(1d0) == 1)
  do i = 1, n
    do j = 2, counts(i) + 1
      if (abs(out(j, i) - expected(j, i)) <= 1d-12*max(1d0, abs(expected(j, i)))) cycle
      print *, "line", lines(j, i), "value", j, "column", i, "is", out(j, i), "and not", expected(j, i)
      CHECK(.false.)
    end do
  end do
  call finish()

contains

  subroutine start()
    a = reshape([(j*0.5d0 + 1, j=1, 3*n)], [3, n])
    f = reshape([(mod(j*7, 11), j=1, 9*n)], [3, 3, n])
    long = reshape([(mod(j*5, 97), j=1, 80*n)], [80, n])
    out = 0; lines = 0
  end subroutine
end program
