! Every family of the module, for every kind, against plain Fortran or values recorded with nvcc.
! REQUIRES: llvm22, O2
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
! RUN: %run OMP_TARGET_OFFLOAD=disabled %t host
! RUN: %run --stops --prints 'procedures.F90:[0-9]+.*build it for the CPU device' OMP_TARGET_OFFLOAD=disabled %t
#include "Inputs/checks.F90"

module common
  integer, parameter :: threads = 80 ! the last warp is not full
  integer, parameter :: all_lanes = -1
end module

! Inputs/kinds.F90 is a module for one type, whose values are multiples of UNIT.
#define NAME kind_i4
#define TYPE_OF integer(4)
#define UNIT 3
#define IS_INTEGER
#include "Inputs/kinds.F90"
#define NAME kind_i8
#define TYPE_OF integer(8)
#define UNIT 4294967299_8
#define IS_INTEGER
#include "Inputs/kinds.F90"
#define NAME kind_r4
#define TYPE_OF real(4)
#define UNIT 0.5
#include "Inputs/kinds.F90"
#define NAME kind_r8
#define TYPE_OF real(8)
#define UNIT (1 + 0.5d0**30)
#include "Inputs/kinds.F90"

module families
  use, intrinsic :: iso_c_binding
  use checks
  use common
  use ompwarp
  implicit none

contains

  subroutine barriers()
    !$omp declare target
    integer :: thread, lane, slots(threads)
    call ompw_shared(slots)
    thread = threadIdx%x
    lane = mod(thread - 1, 32) + 1
    CHECK(syncthreads_count(thread <= 64) == 64)
    CHECK(syncthreads_count(merge(5, 0, thread <= 7)) == 7)
    CHECK(syncthreads_and(thread > 0) /= 0 .and. syncthreads_and(thread - 9) == 0)
    CHECK(syncthreads_or(thread == threads) /= 0 .and. syncthreads_or(0) == 0)
    slots(thread) = thread
    call syncwarp()
    CHECK(slots(thread - lane + 1) == thread - lane + 1)
    call syncwarp(all_lanes)
    if (lane <= 2) then
      slots(thread) = -thread
      call syncwarp(3)
      CHECK(slots(thread - lane + 3 - lane) == -(thread - lane + 3 - lane))
    end if
    call syncthreads()
  end subroutine

  ! The first thread publishes a value through each fence in turn.
  subroutine fences(message, flag)
    !$omp declare target
    integer :: message(4), flag, i
    if (threadIdx%x == 1) then
      do i = 1, 4
        message(i) = 10*i
        if (i == 1) call threadfence_block()
        if (i == 2) call threadfence()
        if (i == 3) call threadfence_system()
        if (i == 4) call ompw_fence(OMPW_RELEASE, OMPW_SCOPE_DEVICE)
        call atomicstore(flag, i)
      end do
    else if (threadIdx%x == threads) then
      do i = 1, 4
        do while (atomicload(flag, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE) < i)
          call nanosleep(20)
        end do
        CHECK(message(i) == 10*i)
      end do
    end if
    call syncthreads()
  end subroutine

  subroutine votes()
    !$omp declare target
    integer :: lane, lanes, present
    lane = ompw_lane_id()
    lanes = min(32, threads - 32*(ompw_warp_id() - 1))
    present = maskr(lanes)
    CHECK(activemask() == present)
    CHECK(ballot_sync(z'ffffffff', lane == 3) == 4 .and. ballot(mod(lane, 2)) == iand(present, z'55555555'))
    CHECK(all_sync(all_lanes, lane > 0) /= 0 .and. all_sync(all_lanes, lane - 2) == 0)
    CHECK(any_sync(all_lanes, lane == 9) /= 0 .and. any_sync(all_lanes, 0) == 0)
    CHECK(uni_sync(all_lanes, lane > 99) /= 0 .and. uni_sync(all_lanes, lane > 1) == 0)
    CHECK(allthreads(lane >= 1) .and. .not. allthreads(lane > 1))
    CHECK(anythread(lane == 1) .and. .not. anythread(lane > 32))
    if (lane <= 4) CHECK(ballot_sync(15, .true.) == 15 .and. activemask() == 15)
    CHECK(ompw_lanemask_eq() == ibset(0, lane - 1) .and. ompw_lanemask_lt() == maskr(lane - 1))
    CHECK(ompw_lanemask_le() == maskr(lane) .and. ompw_lanemask_gt() == not(maskr(lane)))
    CHECK(ompw_lanemask_ge() == not(maskr(lane - 1)))
    CHECK(reduce_add_sync(all_lanes, lane) == lanes*(lanes + 1)/2)
    CHECK(reduce_min_sync(all_lanes, -lane) == -lanes .and. reduce_max_sync(all_lanes, -lane) == -1)
    CHECK(reduce_or_sync(all_lanes, ibset(0, lane - 1)) == present)
    CHECK(reduce_xor_sync(all_lanes, lane) == lanes .and. reduce_and_sync(all_lanes, 64 + lane) == 64)
    CHECK(__shfl_xor(real(lane, 2), 1) == real(ieor(lane - 1, 1) + 1, 2))
  end subroutine

  subroutine other_atomics(counters, wide, half)
    !$omp declare target
    integer :: counters(2)
    integer(8) :: wide(2)
    real(2) :: half
    CHECK(atomicinc(counters(1), 6) <= 6 .and. atomicdec(counters(2), 6) <= 6)
    CHECK(atomicinc(wide(1), 6_8) <= 6 .and. atomicdec(wide(2), 6_8) <= 6)
    CHECK(atomicadd(half, 0.5_2) < threads/2)
    call syncthreads()
    CHECK(counters(1) == modulo(threads, 7) .and. counters(2) == modulo(-threads, 7))
    CHECK(wide(1) == modulo(threads, 7) .and. wide(2) == modulo(-threads, 7))
    CHECK(half == threads/2)
  end subroutine

  ! `zero` keeps the compiler from knowing the operands.
  subroutine scalars(zero)
    !$omp declare target
    integer, value :: zero
    integer(8) :: wide, before, after
    real :: one, sine, cosine
    wide = zero + 3*2_8**40
    one = zero + 1
    CHECK(__popc(zero - 1) == 32 .and. __popc(wide) == 2 .and. __popcll(wide) == 2)
    CHECK(__clz(zero) == 32 .and. __clz(wide) == 22 .and. __ffs(zero + 8) == 4 .and. __ffs(wide) == 41)
    CHECK(__brev(zero + 2) == 2**30 .and. __brev(wide) == 3*2**22)
    CHECK(__mul24(zero - 3, 5) == -15 .and. mulhi(zero - 1, 2) == -1 .and. umulhi(zero - 1, 2) == 1)
    CHECK(mul64hi(wide, wide) == 9*2**16 .and. __umul64hi(zero - 1_8, 2_8) == 1)
    CHECK(__sad(zero + 1, int(z'80000000'), 32) == int(z'80000021'))
    CHECK(__byte_perm(zero + int(z'44332211'), 0, int(z'0123')) == int(z'11223344'))
    CHECK(__funnelshift_l(zero - 1, 1, 4) == 31 .and. __bitextract_u64(wide, 41, 2) == 1)
    CHECK(__dp4a(zero - 1, 2, 5) == 3 .and. __dp4a_u32(zero - 1, 2, 5) == 515)
    CHECK(__vadd2(zero - 1, 1) == -65536)

    CHECK(float_as_int(one) == int(z'3f800000') .and. int_as_float(zero + int(z'40000000')) == 2)
    CHECK(longlong_as_double(double_as_longlong(0.1d0*one)) == 0.1d0)
    CHECK(__double2hiint(2d0*one) == int(z'40000000') .and. __hiloint2double(int(z'40000000'), zero) == 2)
    CHECK(__float2int_rn(2.5*one) == 2 .and. __float2int_ru(2.5*one) == 3)
    CHECK(__float2int_rd(-2.5*one) == -3 .and. __float2int_rz(-2.5*one) == -2)
    CHECK(__float2int_rn(1e30*one) == huge(0) .and. __float2uint_rd(-0.5*one) == 0)
    CHECK(__double2ll_ru(wide + 0.5d0) == wide + 1 .and. __ll2float_rz(wide + 1) == wide)
    CHECK(float_as_int(__int2float_ru(zero + int(z'1000001'))) == int(z'4b800001'))
    CHECK(__double2float_rz(1d39*one) == huge(one))
    CHECK(__float2half_rn(2049*one) == 2048 .and. __float2half_ru(2049*one) == 2050)
    CHECK(__half2float(real(1.5*one, 2)) == 1.5 .and. __half2int_ru(real(1.5*one, 2)) == 2)

    CHECK(__fadd_ru(one, 1e-20) == 1 + epsilon(one) .and. __fadd_rz(one, 1e-20) == 1)
    CHECK(__fma_rd(1d0*one, 1d0, -1d-30) == 1 - epsilon(1d0)/2)
    CHECK(saturate(3*one) == 1 .and. abs(rsqrt(4*one) - 0.5) < 1e-6 .and. abs(rsqrt(4d0*one) - 0.5) < 1d-15)
    CHECK(ompw_fmax(one, int_as_float(-1)) == 1 .and. ompw_fmin(2d0*one, 3d0) == 2)
    call __sincosf(one, sine, cosine)
    CHECK(abs(sine - sin(1.0)) < 1e-5 .and. abs(cosine - cos(1.0)) < 1e-5)
    CHECK(abs(__expf(one) - exp(1.0)) < 1e-5 .and. abs(__fdividef(one, 4.0) - 0.25) < 1e-6)

    ! Fortran's own functions, which flang alone cannot build for NVIDIA.
    CHECK(abs(exp(one) - exp(1.0)) < 1e-6 .and. abs(log(2d0*one) - log(2d0)) < 1d-15)
    CHECK(abs(tanh(one) - tanh(1.0)) < 1e-6 .and. abs(erf(1d0*one) - erf(1d0)) < 1d-15)
    CHECK(abs((2*one)**(one/2) - sqrt(2.0)) < 1e-6 .and. (2*one)**(zero + 3) == 8)
    CHECK(abs(atan2(one, one) - atan(1.0)) < 1e-6 .and. nint(2.5*one) == 3)

    before = wall_clock64()
    do while (globaltimer() == before)
    end do
    CHECK(wall_clock64() > before)
    before = clock64()
    do while (clock() == before)
    end do
    call gpu_time(after)
    CHECK(after > before)
  end subroutine

  ! Each hint copies one element of `from` to `to`.
#define COPY_BY_EACH_HINT(from, to) \
  call __stwb(to(AT 1), __ldca(from(AT 1))); call __stcg(to(AT 2), __ldcg(from(AT 2))); \
  call __stcs(to(AT 3), __ldcs(from(AT 3))); call __stwt(to(AT 4), __ldlu(from(AT 4))); \
  to(AT 5) = __ldcv(from(AT 5)); to(AT 6) = __ldg(from(AT 6))

  subroutine hints()
    type :: cases ! with the widest first, so that each is aligned
      integer(4) :: i4x4(4, 6)
      integer(8) :: i8x2(2, 6)
      real(4) :: r4x4(4, 6)
      real(8) :: r8x2(2, 6)
      complex(8) :: c8(6)
      complex(4) :: c4(6)
      integer(8) :: i8(6)
      real(8) :: r8(6)
      type(c_ptr) :: address(6)
      type(c_devptr) :: devptr(6)
      integer(4) :: i4(6)
      real(4) :: r4(6)
      real(2) :: r2x2(2, 6), r2(6)
      integer(2) :: i2(6)
      integer(1) :: i1(6), padding(10)
    end type
    integer, parameter :: bytes = storage_size(transfer(0, cases(0, 0, 0, 0, 0, 0, 0, 0, &
      c_null_ptr, c_devptr(c_null_ptr), 0, 0, 0, 0, 0, 0, 0)))/8
    type(cases), save :: from, to
    integer(1) :: pattern(bytes)
    integer :: i
    pattern = [(int(1 + mod(7*i, 101), 1), i=1, bytes)]
    from = transfer(pattern, from)
    to = transfer(0_1*pattern, to)
    to%padding = from%padding

    !$omp target map(to: from) map(tofrom: to)
    block
      complex(4) :: c4(6)
      complex(8) :: c8(6)
#define AT
      COPY_BY_EACH_HINT(from%i1, to%i1)
      COPY_BY_EACH_HINT(from%i2, to%i2)
      COPY_BY_EACH_HINT(from%i4, to%i4)
      COPY_BY_EACH_HINT(from%i8, to%i8)
      COPY_BY_EACH_HINT(from%r2, to%r2)
      COPY_BY_EACH_HINT(from%r4, to%r4)
      COPY_BY_EACH_HINT(from%r8, to%r8)
      COPY_BY_EACH_HINT(from%address, to%address)
      COPY_BY_EACH_HINT(from%devptr, to%devptr)
#undef AT
#define AT :,
      COPY_BY_EACH_HINT(from%i4x4, to%i4x4)
      COPY_BY_EACH_HINT(from%i8x2, to%i8x2)
      COPY_BY_EACH_HINT(from%r2x2, to%r2x2)
      COPY_BY_EACH_HINT(from%r4x4, to%r4x4)
      COPY_BY_EACH_HINT(from%r8x2, to%r8x2)
#define COPY_COMPLEX(c) \
      call __ldca(c(1), from%c(1)); call __ldcg(c(2), from%c(2)); call __ldcs(c(3), from%c(3)); \
      call __ldlu(c(4), from%c(4)); call __ldcv(to%c(5), from%c(5)); call __ldg(to%c(6), from%c(6)); \
      call __stwb(to%c(1), c(1)); call __stcg(to%c(2), c(2)); call __stcs(to%c(3), c(3)); \
      call __stwt(to%c(4), c(4))
      COPY_COMPLEX(c4)
      COPY_COMPLEX(c8)
    end block
    !$omp end target
    CHECK(all(transfer(to, pattern) == pattern))
  end subroutine
end module

program main
  use families
  use kind_i4, only: test_i4 => test
  use kind_i8, only: test_i8 => test
  use kind_r4, only: test_r4 => test
  use kind_r8, only: test_r8 => test
  implicit none
  integer :: zero, message(4), flag, counters(2)
  integer(8) :: wide(2)
  real(2) :: half(2) ! an atomic works on the whole word

  zero = 0; message = 0; flag = 0; counters = 0; wide = 0; half = 0
  !$omp target
  call scalars(zero)
  !$omp end target
  call hints()
  !$omp target parallel num_threads(threads) map(message, flag, counters, wide, half)
  call fences(message, flag)
  call other_atomics(counters, wide, half(1))
  !$omp end target parallel

  ! The rest needs warps.
  if (.not. mode("host")) then
    !$omp target parallel num_threads(threads)
    call barriers()
    call votes()
    !$omp end target parallel
    call test_i4()
    call test_i8()
    call test_r4()
    call test_r8()
  end if
  call finish()
end program
