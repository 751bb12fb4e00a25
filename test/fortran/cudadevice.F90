! The hinted accesses of flang's own module cudadevice link and work.
! REQUIRES: llvm22, O2
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
#include "Inputs/checks.F90"

#define COPY_BY_EACH_HINT(a) \
  call __stwb(a(AT 6), __ldca(a(AT 1))); call __stcg(a(AT 7), __ldcg(a(AT 2))); \
  call __stcs(a(AT 8), __ldcs(a(AT 3))); call __stwt(a(AT 9), __ldlu(a(AT 4))); \
  a(AT 10) = __ldcv(a(AT 5))
#define IS_COPIED(a) all(a(AT 6:10) == a(AT 1:5))

program main
  use checks
  use cudadevice, only: __ldca, __ldcg, __ldcs, __ldlu, __ldcv, __stwb, __stcg, __stcs, __stwt
  implicit none
  integer(4) :: i4(10), i4x4(4, 10), i
  integer(8) :: i8(10), i8x2(2, 10)
  real(2) :: r2(10), r2x2(2, 10)
  real(4) :: r4(10), r4x4(4, 10)
  real(8) :: r8(10), r8x2(2, 10)
  complex(4) :: c4(2)
  complex(8) :: c8(2)

  i4 = [(i, i=1, 10)]
  i4x4 = reshape([(i, i=1, 40)], [4, 10])
  i8 = i4*(2_8**33 + 1); i8x2 = i4x4(:2, :)*(2_8**33 + 1)
  r2 = i4/2.0; r2x2 = i4x4(:2, :)/2.0
  r4 = i4/3.0; r4x4 = i4x4/3.0
  r8 = i4/3d0; r8x2 = i4x4(:2, :)/3d0
  c4 = [(1, 2), (3, 4)]; c8 = c4/3d0

  !$omp target map(i4, i8, r2, r4, r8, i4x4, i8x2, r2x2, r4x4, r8x2, c4, c8)
#define AT
  COPY_BY_EACH_HINT(i4)
  COPY_BY_EACH_HINT(i8)
  COPY_BY_EACH_HINT(r2)
  COPY_BY_EACH_HINT(r4)
  COPY_BY_EACH_HINT(r8)
#undef AT
#define AT :,
  COPY_BY_EACH_HINT(i4x4)
  COPY_BY_EACH_HINT(i8x2)
  COPY_BY_EACH_HINT(r2x2)
  COPY_BY_EACH_HINT(r4x4)
  COPY_BY_EACH_HINT(r8x2)
  call __stcg(c4(2), c4(1))
  call __stwt(c8(2), c8(1))
  CHECK(i4(10) == 5)
  !$omp end target

  CHECK(IS_COPIED(i4x4) .and. IS_COPIED(i8x2) .and. IS_COPIED(r2x2))
  CHECK(IS_COPIED(r4x4) .and. IS_COPIED(r8x2))
#undef AT
#define AT
  CHECK(IS_COPIED(i4) .and. IS_COPIED(i8) .and. IS_COPIED(r2) .and. IS_COPIED(r4) .and. IS_COPIED(r8))
  CHECK(c4(2) == (1, 2) .and. c8(2) == c8(1))
  call finish()
end program
