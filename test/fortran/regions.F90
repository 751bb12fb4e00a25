! Each form of target region gives its threads the right indices, barriers and shared variables.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t
! RUN: %run %t
! RUN: %run --stops --prints 'regions.F90:[0-9]+.*a grid sync needs all blocks resident' %t unprepared
#include "Inputs/checks.F90"

module regions
  use checks
  use omp_lib
  use ompwarp
  implicit none
  integer, parameter :: teams = 3, threads = 192 ! not the default of 128

contains

  ! The values that the team's threads pass, mirrored through a shared array.
  integer function mirrored(value)
    !$omp declare target
    integer, value :: value
    integer :: slots(threads)
    call ompw_shared(slots)
    slots(threadIdx%x) = value
    call syncthreads()
    mirrored = slots(blockDim%x + 1 - threadIdx%x)
    call syncthreads()
  end function

  subroutine check_team(expected_threads)
    !$omp declare target
    integer, value :: expected_threads
    type(dim3) :: index
    index = threadIdx
    CHECK(index%x == omp_get_thread_num() + 1 .and. index%y == 1 .and. index%z == 1)
    CHECK(blockDim%x == expected_threads .and. blockDim%y == 1 .and. blockDim%z == 1)
    CHECK(blockIdx%x == omp_get_team_num() + 1 .and. blockIdx%y == 1 .and. blockIdx%z == 1)
    CHECK(gridDim%x == omp_get_num_teams() .and. gridDim%y == 1 .and. gridDim%z == 1)
    CHECK(syncthreads_count(.true.) == expected_threads)
    CHECK(mirrored(1000*blockIdx%x + index%x) == 1000*blockIdx%x + expected_threads + 1 - index%x)
  end subroutine

  subroutine teams_with_parallel()
    integer :: visits, team
    visits = 0
    !$omp target teams num_teams(teams) thread_limit(threads) map(visits)
    !$omp parallel
    call check_team(threads)
    CHECK(atomicadd(visits, 1) < teams*threads)
    !$omp end parallel
    !$omp end target teams
    CHECK(visits == teams*threads)

    !$omp target parallel num_threads(threads)
    call check_team(threads)
    !$omp end target parallel

    !$omp target teams distribute
    do team = 1, teams
      !$omp parallel num_threads(threads/2)
      call check_team(threads/2)
      !$omp end parallel
    end do
  end subroutine

  subroutine combined_loop()
    integer :: i
    !$omp target teams distribute parallel do num_teams(teams) thread_limit(threads)
    do i = 1, 2*teams*threads
      block
        integer :: first
        call ompw_shared(first)
        call check_team(threads)
        if (threadIdx%x == 1) first = i
        call syncthreads()
        CHECK(i == first + threadIdx%x - 1)
        call syncthreads()
      end block
    end do
  end subroutine

  ! flang alone runs this region on one thread.
  subroutine distribute_with_parallel(rows)
    integer, intent(in) :: rows
    integer :: row, sums(rows), total
    sums = 0
    !$omp target teams distribute num_teams(teams) thread_limit(threads) map(sums)
    do row = 1, rows
      !$omp parallel private(total)
      call check_team(threads)
      total = ompw_block_reduce(row*threadIdx%x, OMPW_OP_ADD)
      if (threadIdx%x == threads) sums(row) = sums(row) + total
      !$omp end parallel
    end do
    CHECK(all(sums == [(row*threads*(threads + 1)/2, row=1, rows)]))
  end subroutine

  ! flang alone gives each thread a copy of what the team declares.
  subroutine variables_of_a_team()
    integer :: listed(threads)
    !$omp target teams num_teams(teams) thread_limit(threads) private(listed)
    block
      integer :: declared(threads)
      !$omp parallel
      declared(threadIdx%x) = blockIdx%x + threadIdx%x
      listed(threadIdx%x) = blockIdx%x - threadIdx%x
      call syncthreads()
      CHECK(declared(threads + 1 - threadIdx%x) == blockIdx%x + threads + 1 - threadIdx%x)
      CHECK(listed(threads + 1 - threadIdx%x) == blockIdx%x - threads - 1 + threadIdx%x)
      !$omp end parallel
    end block
    !$omp end target teams
  end subroutine

  ! The team's own thread has side effects before, between and after its regions.
  subroutine generic_mode()
    integer, parameter :: large = 6000 ! too much for shared memory
    integer :: tickets, results(teams), ticket, total, i
    tickets = 0
    !$omp target teams num_teams(teams) thread_limit(threads) map(tickets, results) private(ticket, total)
    block
      integer :: table(large)
      ticket = atomicadd(tickets, 1) + 1
      total = 0
      CHECK(threadIdx%x == 1 .and. blockDim%x == 1)
      !$omp parallel
      call check_team(threads)
      CHECK(__shfl_xor(threadIdx%x, 1) == ieor(threadIdx%x - 1, 1) + 1)
      CHECK(atomicadd(total, ticket) < ticket*threads)
      !$omp do
      do i = 1, large
        table(i) = i*ticket
      end do
      !$omp end parallel
      total = total + table(large)
      !$omp parallel num_threads(threads/2)
      call check_team(threads/2)
      CHECK(atomicadd(total, 1) >= ticket*(threads + large))
      !$omp end parallel
      results(ticket) = total
    end block
    !$omp end target teams
    CHECK(tickets == teams)
    CHECK(all(results == [(i*(threads + large) + threads/2, i=1, teams)]))
  end subroutine

  subroutine reductions(rows)
    integer, intent(in) :: rows
    integer :: row, i, row_sum, sums(rows), total
    !$omp target teams distribute thread_limit(threads) map(from: sums) private(row_sum)
    do row = 1, rows
      row_sum = 0
      !$omp parallel do reduction(+: row_sum)
      do i = 1, 300
        row_sum = row_sum + row*i
      end do
      sums(row) = row_sum
    end do
    CHECK(all(sums == [(row*45150, row=1, rows)]))

    total = 0
    !$omp target teams distribute parallel do num_teams(teams) reduction(+: total) map(total)
    do i = 1, 1000
      total = total + i
    end do
    CHECK(total == 500500)
  end subroutine

  ! Barriers and shuffles between branches on the same test, which the optimiser would duplicate.
  subroutine between_branches(values, limit)
    !$omp declare target
    integer :: values(threads), limit, thread, neighbour
    thread = threadIdx%x
    if (thread <= limit) values(thread) = thread
    call syncthreads()
    if (thread <= limit) CHECK(values(limit + 1 - thread) == limit + 1 - thread)
    if (thread > limit) CHECK(values(1) == 1)
    neighbour = __shfl_xor_sync(-1, thread, 16)
    if (thread > limit) CHECK(neighbour == ieor(thread - 1, 16) + 1)
  end subroutine

  subroutine convergence()
    integer :: values(threads), limit
    values = 0
    limit = 70
    !$omp target parallel num_threads(threads) map(values)
    call between_branches(values, limit)
    !$omp end target parallel
  end subroutine

  subroutine groups(values)
    !$omp declare target
    integer :: values(*)
    type(grid_group) :: grid
    type(thread_group) :: team
    type(coalesced_group) :: warp, odd
    grid = this_grid()
    team = this_thread_block()
    warp = this_warp()
    CHECK(team%size == threads .and. team%rank == omp_get_thread_num() + 1)
    CHECK(grid%size == omp_get_num_teams()*threads)
    CHECK(grid%rank == omp_get_team_num()*threads + team%rank)
    CHECK(warp%size == 32 .and. warp%rank == mod(team%rank - 1, 32) + 1)
    CHECK(ompw_lane_id() == warp%rank .and. ompw_warp_id() == (team%rank + 31)/32)
    if (mod(warp%rank, 2) == 1) then
      odd = coalesced_threads()
      CHECK(odd%size == 16 .and. odd%rank == (warp%rank + 1)/2)
      call syncthreads(odd)
    end if

    values(grid%rank) = grid%rank
    call syncthreads(warp)
    CHECK(values(grid%rank - warp%rank + 1) == grid%rank - warp%rank + 1)
    call syncthreads(team)
    CHECK(values(grid%rank - team%rank + threads) == grid%rank - team%rank + threads)
    call syncthreads(grid)
    CHECK(values(grid%size + 1 - grid%rank) == grid%size + 1 - grid%rank)
  end subroutine

  subroutine run_groups(count)
    integer, intent(in) :: count
    integer :: values(teams*threads)
    values = 0
    !$omp target teams num_teams(count) thread_limit(threads) map(values)
    !$omp parallel
    CHECK(gridDim%x == count)
    call groups(values)
    !$omp end parallel
    !$omp end target teams
  end subroutine

  subroutine cooperative_launch()
    integer, volatile :: resident
    type(ompw_device_properties) :: device
    CHECK(ompw_get_device_properties(omp_get_default_device(), device))
    CHECK(.not. ompw_get_device_properties(omp_get_num_devices() + 1, device))
    CHECK(device%warp_size == 32 .or. device%warp_size == 64)
    CHECK(device%max_threads_per_block == 1024 .and. device%max_block(2) == 1024)
    CHECK(device%wall_clock_rate == ompw_wall_clock_rate(omp_get_default_device()))

    resident = 0
    call ompw_next_region_occupancy(resident)
    call run_groups(1)
    CHECK(resident >= max(teams, device%multiprocessors))
    call ompw_next_region_cooperative()
    call run_groups(teams)
  end subroutine
end module

program main
  use regions
  if (mode("unprepared")) then
    call run_groups(teams)
    stop
  end if
  call teams_with_parallel()
  call combined_loop()
  call distribute_with_parallel(7)
  call variables_of_a_team()
  call generic_mode()
  call reductions(5)
  call convergence()
  call cooperative_launch()
  call finish()
end program
