! The generic procedures for one type. procedures.F90 includes this once for each.
module NAME
  use checks
  use common
  use ompwarp
  implicit none
  private
  public :: test
  TYPE_OF, parameter :: one = UNIT, none = 0

contains

  subroutine shuffles(lane, lanes)
    !$omp declare target
    integer, value :: lane, lanes
    TYPE_OF :: own
    integer :: same
    own = lane*one
    CHECK(__shfl(own, 1) == one .and. __shfl_sync(all_lanes, own, lanes) == lanes*one)
    CHECK(__shfl(own, 2, 8) == ((lane - 1)/8*8 + 2)*one)
    CHECK(__shfl_up(own, 3) == merge(lane - 3, lane, lane > 3)*one)
    CHECK(__shfl_up_sync(all_lanes, own, 1, width=4) == merge(lane, lane - 1, mod(lane, 4) == 1)*one)
    CHECK(__shfl_down(own, 2, 16) == merge(lane, lane + 2, mod(lane - 1, 16) >= 14)*one)
    if (lanes == 32) CHECK(__shfl_down_sync(all_lanes, own, 5) == merge(lane, lane + 5, lane > 27)*one)
    CHECK(__shfl_xor(own, 5) == (ieor(lane - 1, 5) + 1)*one)
    CHECK(__shfl_xor_sync(all_lanes, own, 1, 2) == (ieor(lane - 1, 1) + 1)*one)

    CHECK(match_any_sync(all_lanes, (lane - 1)/4*one) == shiftl(15, (lane - 1)/4*4))
    CHECK(match_all_sync(all_lanes, one, same) == maskr(lanes))
    CHECK(same /= 0)
    CHECK(match_all_sync(all_lanes, own, same) == 0)
    CHECK(same == 0)
  end subroutine

  pure integer function triangle(n)
    !$omp declare target
    integer, value :: n
    triangle = n*(n + 1)/2
  end function

  subroutine collectives(thread, lane, lanes)
    !$omp declare target
    integer, value :: thread, lane, lanes
    CHECK(ompw_warp_reduce(lane*one, OMPW_OP_ADD) == triangle(lanes)*one)
    CHECK(ompw_warp_inclusive_scan(-lane*one, OMPW_OP_MIN) == -lane*one)
    CHECK(ompw_warp_exclusive_scan(lane*one, OMPW_OP_ADD) == triangle(lane - 1)*one)
    CHECK(ompw_warp_broadcast(thread*one, 2) == (thread - lane + 2)*one)
    if (lane <= 3) CHECK(ompw_reduce_sync(7, lane*one, OMPW_OP_MAX) == 3*one)
    CHECK(ompw_block_reduce(thread*one, OMPW_OP_MAX) == threads*one)
    CHECK(ompw_block_inclusive_scan(thread*one, OMPW_OP_ADD) == triangle(thread)*one)
    CHECK(ompw_block_exclusive_scan(one, OMPW_OP_ADD) == (thread - 1)*one)
    CHECK(ompw_block_broadcast(thread*one, threads) == threads*one)
#ifdef IS_INTEGER
    CHECK(ompw_block_reduce(ibset(none, mod(thread, 5)), OMPW_OP_OR) == 31)
    CHECK(ompw_warp_reduce(not(ibset(none, mod(lane, 5))), OMPW_OP_AND) == -32)
    CHECK(ompw_warp_inclusive_scan(one, OMPW_OP_XOR) == mod(lane, 2)*one)
#endif
  end subroutine

  subroutine atomics(thread, cells)
    !$omp declare target
    integer, value :: thread
    TYPE_OF :: cells(12), old, local
    call ompw_shared(local)
    if (thread == 1) local = none
    call syncthreads()
    old = atomicadd_block(local, one)
    old = atomicadd(cells(1), one)
    CHECK(ompw_block_reduce(old, OMPW_OP_ADD) == triangle(threads - 1)*one)
    old = atomicsub_system(cells(2), one)
    old = atomicmax(cells(3), thread*one)
    old = atomicmin(cells(4), -thread*one, OMPW_ACQ_REL, OMPW_SCOPE_DEVICE)
    CHECK(syncthreads_count(atomicexch(cells(5), one) == none) == 1)
    CHECK(syncthreads_count(atomiccas(cells(6), none, thread*one) == none) == 1)
    CHECK(ompw_block_atomic(cells(7), one, OMPW_OP_ADD) == (thread - 1)*one)
    old = ompw_warp_atomic(cells(8), one, OMPW_OP_ADD)
    if (thread == 9) call atomicstore(cells(9), 9*one)
#ifdef IS_INTEGER
    old = atomicor(cells(10), ibset(none, mod(thread, 4)))
    old = atomicxor(cells(11), ibset(none, mod(thread, 3)))
    call syncthreads()
    CHECK(cells(10) == 15 .and. cells(11) == 6) ! 26, 27 and 27 threads
    call syncthreads()
    old = atomicand(cells(10), not(ibset(none, mod(thread, 2))))
    call syncthreads()
    CHECK(cells(10) == 12)
#else
    old = atomicadd_fast(cells(10), one)
    call syncthreads()
    CHECK(cells(10) == threads*one)
#endif
    CHECK(local == threads*one .and. cells(1) == threads*one .and. cells(2) == -threads*one)
    CHECK(cells(3) == threads*one .and. cells(4) == -threads*one .and. cells(5) == one)
    CHECK(cells(7) == threads*one .and. cells(8) == threads*one .and. atomicload(cells(9)) == 9*one)
  end subroutine

  subroutine test()
    TYPE_OF :: cells(12)
    integer :: lanes
    cells = none
    !$omp target parallel num_threads(threads) map(cells) private(lanes)
    lanes = min(32, threads - 32*(ompw_warp_id() - 1))
    call shuffles(ompw_lane_id(), lanes)
    call collectives(threadIdx%x, ompw_lane_id(), lanes)
    call atomics(threadIdx%x, cells)
    !$omp end target parallel
  end subroutine
end module
#undef NAME
#undef TYPE_OF
#undef UNIT
#undef IS_INTEGER
