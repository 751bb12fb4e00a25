! A region prints what the host prints, and can stop the program.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -gline-tables-only -module-dir %t.modules %s -o %t
! DEFINE: %{lines} = --prints '^ thread 3 \.75$' \
! DEFINE:   --prints '^ 3000000 -3 3\.3333333333333335 -3\.333333333333334E\+20 7\.5E-04 0\. 3\. Inf T ab$' \
! DEFINE:   --prints '^ \(\.75,-3\.\)$' --prints '^ 3\.3333333333333335 1\.6666666666666667 1\.1111111111111111 \.8333333333333334$' \
! DEFINE:   --prints '^ \.6666666666666667$' --prints '^n =   3 -3  003  FF T   ab$' --prints '^   0\.750  -3\.3333\.3\.750\*\*\*$' \
! DEFINE:   --prints "^  3\.3333E\+00 -0\.3333E\+01    3\.333E\+100    3\.33D\+00   3\.333      0\.3333E\+10 it's {10}end$" \
! DEFINE:   --prints '^ 3: 3:  0\.8,  0\.8,  0\.8  1  2$' --prints '^  3$'
! RUN: %run %{lines} %t host
! RUN: %run %{lines} %t
! RUN: %run --stops --prints 'ERROR STOP.* no convergence' %t error
! RUN: %run --stops --prints 'STOP.* 42' %t stop

subroutine report(i, x, y)
  !$omp requires dynamic_allocators
  !$omp declare target
  integer :: i
  real :: x
  real(8) :: y
  print *, "thread", i, x
  print *, i*1000000_8, int(-i, 1), y, -y*1d20, x*1e-3, 0.0, x*4, 1/(x - x), i > 2, "a", "b", cmplx(x, -i)
  print *, [(y/k, k=1, 5)]
  print '(a, i4, 1x, i0, i5.3, z4, l2, a5, /, 2f8.3, f0.1, f4.3, f3.1)', "n =", i, -i, i, 255, .true., "ab", x, -y, y, x, 100*y
  write (*, '(es12.4, e12.4, 1p, e14.3e3, d12.2, 0p, 2g12.4, " it''s", t90, "end")') y, -y, y*1d100, y, y, y*1d9
  write (6, '(2(i2, ":"), *(f5.1, :, ","))', advance="no") i, i, x, x, x
  print '(2i3)', 1, 2, 3
end subroutine

#include "Inputs/checks.F90"

program main
  use checks
  !$omp requires dynamic_allocators
  integer :: i
  logical :: fails, stops
  fails = mode("error"); stops = mode("stop")
  if (mode("host")) call report(3, 0.75, 1/0.3d0)
  !$omp target teams distribute parallel do
  do i = 1, 70
    if (fails .and. i > 60) error stop "no convergence"
    if (stops .and. i == 5) stop 42
    CHECK(i <= 70)
  end do
  if (.not. mode("host")) then
    !$omp target
    call report(3, 0.75, 1/0.3d0)
    !$omp end target
  end if
  call finish()
end program
