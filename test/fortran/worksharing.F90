! Tasks, sections, schedules and exclusion, which flang alone refuses or gets wrong in silence.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -g -module-dir %t.modules %s -o %t
! RUN: %run %t
#include "Inputs/checks.F90"

module worksharing
  use checks
  use omp_lib
  implicit none

contains

  subroutine tasks_and_sections()
    integer :: cells(0:3, 3), owners(20), visits(2, 0:1), pair(2), total, last, own, i, j
    cells = 0; visits = 0; pair = 1; total = 0
    !$omp target map(pair, total, last)
    !$omp parallel num_threads(3) private(i, own)
    own = 0
    !$omp loop bind(thread) reduction(+: own)
    do i = 1, 6
      own = own + i
    end do
    CHECK(own == 21)
    !$omp single
    !$omp task depend(out: total) firstprivate(pair)
    pair = pair + 1
    total = sum(pair)
    !$omp end task
    !$omp task depend(inout: total)
    total = 10*total
    !$omp end task
    !$omp taskloop collapse(2)
    do j = 1, 3
      do i = 3, 0, -2
        cells(i, j) = 10*j + i
      end do
    end do
    !$omp end single
    !$omp sections reduction(+: total) lastprivate(last)
    total = total + 1; last = 1
    !$omp section
    total = total + 2; last = 2
    !$omp end sections
    !$omp do
    do j = 1, 3
      !$omp parallel sections
      cells(0, j) = j
      !$omp section
      cells(2, j) = -j
      !$omp end parallel sections
    end do
    !$omp end parallel
    !$omp loop
    do i = 1, 20, 3
      owners(i) = 0
    end do
    CHECK(i == 22)
    !$omp end target
    CHECK(total == 43 .and. last == 2 .and. all(pair == 1))
    CHECK(all(cells == reshape([(j, 10*j + 1, -j, 10*j + 3, j=1, 3)], [4, 3])))
    !$omp target teams num_teams(2)
    !$omp distribute dist_schedule(static, 3)
    do i = 1, 13
      owners(i) = omp_get_team_num()
    end do
    !$omp loop bind(thread)
    do i = 1, 2
      visits(i, omp_get_team_num()) = i
    end do
    !$omp end loop
    !$omp distribute dist_schedule(static)
    do i = 20, 14, -1
      owners(i) = omp_get_team_num()
    end do
    !$omp end target teams
    CHECK(all(visits(1, :) == 1) .and. all(visits(2, :) == 2))
    CHECK(all(owners(:13) == [(mod(i/3, 2), i=0, 12)]) .and. all(owners(14:) == [1, 1, 1, 0, 0, 0, 0]))
  end subroutine

  subroutine variables_of_tasks(n)
    integer :: n, visits(n), pairs(2, n), kept(2), total, own, i
    integer, allocatable :: list(:)
    visits = 0; kept = 1; total = 0; list = [(0, i=1, n)]
    !$omp target parallel num_threads(2) map(visits, total)
    !$omp single
    !$omp taskloop num_tasks(3)
    do i = 1, n
      visits(i) = visits(i) + i
    end do
    !$omp task firstprivate(kept)
    kept = kept + 1
    !$omp task
    kept(1) = 7
    total = sum(kept)
    !$omp end task
    !$omp taskwait
    total = 10*total + kept(1)
    !$omp end task
    !$omp end single
    !$omp end target parallel
    CHECK(all(visits == [(i, i=1, n)]) .and. all(kept == 1) .and. total == 92)
#define KEPT kept
    !$omp target parallel num_threads(2) firstprivate(n) &
#ifdef KEPT
    !$omp map(kept)
#endif
    !$omp task &
#ifdef KEPT
    !$omp firstprivate(kept)
#endif
    kept(1) = n
    !$omp end task
    !$omp task firstprivate(KEPT)
    kept(2) = n
    !$omp end task
    !$omp end target parallel
    CHECK(all(kept == 1))
    !$omp target teams distribute parallel do private(own)
    do i = 1, n
      own = i
      !$omp task
      own = -own
      list(i) = own
      pairs(1, i) = n
      !$omp end task
      !$omp taskwait
      pairs(2, i) = own
    end do
    CHECK(all(list == [(-i, i=1, n)]) .and. all(pairs == reshape([(n, i, i=1, n)], [2, n])))
  end subroutine

  subroutine exclusion_and_conditions()
    integer :: hits, values(300), pass, i
    hits = 0
    !$omp target teams distribute parallel do map(hits)
    do i = 1, 150
      if (mod(i, 3) > 0) then
        !$omp critical(counter)
        hits = hits + 2
        !$omp end critical(counter)
      end if
    end do
    CHECK(hits == 200)
    !$omp target teams num_teams(1) map(hits)
    hits = hits + 1
    !$omp distribute parallel do proc_bind(close)
    do i = 1, 300
      values(i) = hits
    end do
    !$omp end target teams
    !$omp target map(hits)
    !$omp parallel loop order(concurrent) reduction(-: hits)
    do i = 1, 300
      hits = hits - values(i)
    end do
    !$omp end target
    CHECK(hits == 201 - 300*201)
    hits = 7
    !$omp target teams num_teams(2) reduction(+: hits)
    !$omp distribute parallel do
    do i = 1, 300
      values(i) = 0
    end do
    !$omp distribute
    do i = 1, 3
      hits = hits + i
    end do
    !$omp end target teams
    CHECK(hits == 13)
    values = 0
    do pass = 0, 1
      !$omp target teams distribute parallel do if(pass == 0)
      do i = 1, 300
        values(i) = values(i) + merge(1, 10, omp_is_initial_device() .and. omp_get_num_threads() == 1)
      end do
    end do
    CHECK(all(values == 11))
  end subroutine

  subroutine shared_out_loops()
    integer :: first(96), second(96), chain(96), total, round, i
    first = [(i, i=1, 96)]; chain = 1; total = 0
    !$omp target map(first, chain, total) map(alloc: second)
    !$omp parallel num_threads(96) private(round)
    do round = 1, 3
      !$omp do
      do i = 1, 96
        second(i) = first(97 - i) + 1
      end do
      !$omp do
      do i = 1, 96
        first(i) = 2*second(97 - i)
      end do
    end do
    !$omp do ordered reduction(+: total)
    do i = 95, 1, -1
      total = total + i
      !$omp ordered
      chain(i) = chain(i + 1) + 1
      !$omp end ordered
    end do
    !$omp end parallel
    !$omp end target
    CHECK(all(first == [(8*i + 14, i=1, 96)]))
    CHECK(all(chain == [(97 - i, i=1, 96)]) .and. total == 95*48)
  end subroutine

  ! A scan in two passes is right only if each thread has one block, in the order of their numbers.
  subroutine blocks_of_threads(n)
    integer :: n, sums(n), before(0:7), running, i
    sums = [(i, i=1, n)]
    !$omp target map(sums) map(alloc: before)
    !$omp parallel num_threads(8) private(running)
    running = 0
    !$omp do schedule(static)
    do i = 1, n
      running = running + sums(i)
      sums(i) = running
    end do
    before(omp_get_thread_num()) = running
    !$omp barrier
    !$omp do schedule(static)
    do i = 1, n
      sums(i) = sums(i) + sum(before(:omp_get_thread_num() - 1))
    end do
    !$omp end parallel
    !$omp end target
    CHECK(all(sums == [(i*(i + 1)/2, i=1, n)]))
  end subroutine

  subroutine chunks_of_threads(chunk, n)
    integer :: chunk, n, owners(n), grid(5, 4), groups(0:9), total, last, i, j
    total = 0; groups = 0
    !$omp target parallel do num_threads(4) schedule(static, chunk) reduction(+: total)
    do i = n, 1, -1
      owners(i) = omp_get_thread_num()
      if (i == 2) cycle
      total = total + i
    end do
    CHECK(all(owners == [(mod((n - i)/chunk, 4), i=1, n)]) .and. total == n*(n + 1)/2 - 2)
    !$omp target map(from: grid, last) map(groups, owners)
    !$omp parallel num_threads(3)
    !$omp do collapse(2) schedule(static) lastprivate(last)
    do j = 1, 4
      do i = 1, 5
        grid(i, j) = omp_get_thread_num()
        last = 10*j + i
      end do
    end do
    !$omp do schedule(dynamic, 4)
    do i = 0, 39
      groups(i/4) = 10*groups(i/4) + mod(i, 4) + 1
    end do
    !$omp do simd schedule(static, 2)
    do i = 1, n
      owners(i) = -i
    end do
    !$omp end parallel
    !$omp end target
    CHECK(all(reshape(grid, [20]) == [(i/7, i=0, 19)]) .and. last == 45)
    CHECK(all(groups == 1234) .and. all(owners == [(-i, i=1, n)]))
  end subroutine

  subroutine skipped_iterations()
    integer :: counts(8), i, j
    counts = 0
    !$omp target teams loop &
    !$omp   map(counts)
    do i = 1, 8 ! not the end do
      do 10 j = 1, 2
        if (j == 1) cycle
        counts(i) = counts(i) + 1
10    continue
      if (i == 2) cycle
      inner: do j = 1, 3; counts(i) = counts(i) + 10; end do inner
      if (i == 5 .and. &
          "cycle" /= "do") CYCLE ! cycle
      counts(i) = counts(i) + 100
    enddo
    !$omp target map(counts)
    !$omp teams distribute parallel do
    named: do i = 1, 8
      if (i /= 8) then; cycle; end if
      counts(i) = 0
    end do named
    !$omp end target
    CHECK(all(counts == [131, 1, 131, 131, 31, 131, 131, 0]))
  end subroutine

  ! The maps would bring back the value of a variable that was shared.
  subroutine counters_of_inner_loops(n)
    integer :: n, cells(n, 40), i, j, k
    j = -1; k = -2
    !$omp target teams loop map(j, k) map(from: cells)
    do i = 1, 40
      do j = 1, n
        do k = 1, n
          if (k*k >= j) exit
        end do
        block
          integer :: parts(2)
          parts = [100*i, k]
          cells(j, i) = sum(parts)
        end block
      end do
    end do
    CHECK(j == -1 .and. k == -2)
    !$omp target teams distribute num_teams(4) map(j, cells)
    do i = 1, 40
      do j = 1, n, 3
        !$omp parallel do
        do k = j, min(j + 2, n)
          cells(k, i) = cells(k, i) + 10000*j
        end do
      end do
    end do
    CHECK(j == -1)
    CHECK(all(cells == reshape([((10000*(j - mod(j - 1, 3)) + 100*i + ceiling(sqrt(real(j))), &
                                  j=1, n), i=1, 40)], [n, 40])))
  end subroutine

  subroutine nested_loops()
    integer :: row, total, i, j
    total = 0
    !$omp target teams loop private(row) reduction(+: total)
    do j = 1, 70
      row = 0
      !$omp loop bind(parallel) reduction(+: row)
      do i = 1, 30
        row = row + i
      end do
      total = total + row
    end do
    CHECK(total == 70*465)
  end subroutine

  subroutine shared_out_statements()
    integer :: first(100), second(100), total, i
    first = [(i, i=1, 100)]
    !$omp target map(first) map(from: second, total)
    !$omp parallel num_threads(8)
    !$omp workshare
    second = first + 1
    where (second > 50) second = 0
    first = first(100:1:-1)
    !$omp end workshare
    !$omp workshare
    total = sum(second)
    !$omp end workshare nowait
    !$omp end parallel
    !$omp end target
    CHECK(total == 1274 .and. all(first == [(101 - i, i=1, 100)]))
  end subroutine
end module

program main
  use worksharing
  call tasks_and_sections()
  call variables_of_tasks(10)
  call exclusion_and_conditions()
  call shared_out_loops()
  call blocks_of_threads(5)
  call blocks_of_threads(100)
  call chunks_of_threads(3, 29)
  call skipped_iterations()
  call counters_of_inner_loops(10)
  call nested_loops()
  call shared_out_statements()
  call finish()
end program
