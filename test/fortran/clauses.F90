! Clauses and directives that flang alone refuses, or gets wrong in silence.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules -c %S/Inputs/settings.f90 -o %t.o
! RUN: %fc -g -module-dir %t.modules -fdo-concurrent-to-openmp=device %s %t.o -o %t
! RUN: %run %t
! RUN: %run --stops --prints 'clauses.F90:[0-9]+: .*section that is not contiguous' %t gaps
#include "Inputs/checks.F90"

module clauses
  use checks
  use more_settings
  implicit none

contains

  subroutine array_reductions(bins)
    integer, intent(in) :: bins
    integer :: counts(0:7), sized(bins), rows(2, 3), total, i, j
    integer(1) :: bits(3)
    real(8) :: largest(2), products(2)
    real, allocatable :: sums(:, :)
    complex(8) :: waves(2), phase
    logical :: holds(2)
    allocate (sums(-1:1, 2), source=1.0)
    counts = 5; sized = 0; total = 0; bits = 0; largest = -1; products = 3; waves = 0; holds = .true.
    phase = 0
    !$omp target teams distribute parallel do reduction(+: counts, total, sized, sums, waves) map(phase) &
    !$omp   reduction(max: largest) reduction(*: products) reduction(ior: bits) reduction(.and.: holds)
    do i = 1, 240
      counts(mod(i, 8)) = counts(mod(i, 8)) + 1
      sized(mod(i, bins) + 1) = sized(mod(i, bins) + 1) + 2
      sums(mod(i, 3) - 1, :) = sums(mod(i, 3) - 1, :) + [1, 2]
      waves(2) = waves(2) + (1, -2)
      largest = max(largest, [real(8) :: i, -i])
      if (mod(i, 60) == 0) products(1) = 2*products(1)
      bits(2) = ior(bits(2), int(iand(i, 21), 1))
      holds = holds .and. [i > 0, i /= 177]
      total = total + i
      if (i <= 3) then
        !$omp atomic
        phase = phase + (2, -1)
      end if
    end do
    CHECK(all(counts == 35) .and. all(sized == 480/bins) .and. total == 240*241/2)
    CHECK(all(sums(:, 1) == 81) .and. all(sums(:, 2) == 161) .and. all(waves == [(0, 0), (240, -480)]))
    CHECK(all(largest == [240, -1]) .and. all(products == [48, 3]) .and. all(bits == [0, 21, 0]))
    CHECK(holds(1) .and. .not. holds(2) .and. phase == (6, -3))

    sums = 0
    !$omp target teams num_teams(4) reduction(+: sums)
    !$omp distribute simd reduction(+: sums)
    do i = 1, 240
      sums(0, 1) = sums(0, 1) + i
    end do
    !$omp end target teams
    !$omp target map(counts)
    counts(1) = 0
    !$omp parallel if(bins < 0) reduction(+: counts)
    counts(1) = counts(1) + 1
    !$omp end parallel
    !$omp end target
    CHECK(sums(0, 1) == 240*241/2 .and. counts(1) == 1)

    ! Into a team's own array, and with no parallel region.
    counts = 0
    !$omp target teams distribute num_teams(2) reduction(+: counts) map(from: rows)
    do j = 1, 3
      block
        integer :: pair(2)
        pair = j
        !$omp parallel do reduction(+: pair)
        do i = 1, 70
          pair(mod(i, 2) + 1) = pair(mod(i, 2) + 1) + j
        end do
        rows(:, j) = pair
      end block
      counts(j) = counts(j) + j
    end do
    CHECK(all(rows(2, :) == [36, 72, 108]) .and. all(counts(:4) == [0, 1, 2, 3, 0]))

    counts = 0
    !$omp target parallel num_threads(40) map(counts)
    !$omp do reduction(+: counts)
    do i = 1, 80
      counts(mod(i, 8)) = counts(mod(i, 8)) + 1
    end do
    CHECK(all(counts == 10))
    !$omp barrier
    !$omp do simd reduction(+: counts)
    do i = 1, 160
      counts(mod(i, 8)) = counts(mod(i, 8)) + 1
    end do
    CHECK(all(counts == 30))
    !$omp end target parallel
  end subroutine

  subroutine concurrent_loops()
    real :: steps(300), total, least, square, pair(2)
    integer :: i, place
    steps = [(abs(i - 120) + 3, i=1, 300)]
    total = 999; least = 999; place = -1
    do concurrent(i=1:300) reduce(+:total) reduce(min:least)
      total = total + 1
      least = min(least, steps(i))
    end do
    CHECK(total == 1299 .and. least == 3)
    do concurrent(i=1:300)
      square = steps(i)**2
      pair = [square, 1.0]
      if (square == 9) place = i
      steps(i) = sum(pair)
    end do
    CHECK(place == 120 .and. all(steps == [((abs(i - 120) + 3)**2 + 1, i=1, 300)]))
  end subroutine

  subroutine fetch(part)
    real :: part(:)
    !$omp target update from(part)
  end subroutine

  subroutine fetch_row(block, m, n)
    integer :: m, n
    real :: block(m, n, *)
    !$omp target update from(block(2, 3, 4:5))
  end subroutine

  subroutine sections()
    real, allocatable :: u(:, :), w(:, :, :)
    real :: expected(0:9, 0:9), cube(4, 5, 6), line(12)
    integer :: i, j
    allocate (u(0:9, 0:9), w(4, 5, 6), source=0.0)
    cube = 0; line = 0; expected = 0
    !$omp target data map(to: u, w, cube, line)
    !$omp target
    u = 1; w = 1; cube = 1; line = 1
    !$omp end target
    !$omp target update from(u(9:9, :), cube(2:3, 2:4, 5:6))
    !$omp target update from(u(1:5:2, 3), &
    !$omp                    line(2::5)) if(size(u) > 0)
    !$omp target update from(u(0, :)) if(size(u) < 0)
    call fetch(u(7, 8:2:-3))
    expected(9, :) = 1; expected(1:5:2, 3) = 1; expected(7, 2:8:3) = 1
    CHECK(all(u == expected) .and. all(line == [0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]))
    CHECK(sum(cube) == 12 .and. all(cube(2:3, 2:4, 5:6) == 1))
    cube = 0
    !$omp target update from(w(:, 3, 4))
    call fetch_row(cube, 4, 5)
    CHECK(sum(w) == 4 .and. all(w(:, 3, 4) == 1) .and. sum(cube) == 2 .and. all(cube(2, 3, 4:5) == 1))
    u = 4
    !$omp target update to(u(0, 1:8)) nowait depend(out: u)
    !$omp taskwait
    !$omp target teams distribute parallel do collapse(2)
    do j = 0, 9
      do i = 0, 9
        CHECK(u(i, j) == merge(4, 1, i == 0 .and. j > 0 .and. j < 9))
      end do
    end do
    !$omp end target data
    if (mode("gaps")) then
      !$omp target enter data map(to: u(2:3, :))
    end if
  end subroutine

  subroutine module_variables()
    integer :: seen
    order = 5; weights = 7; linked = 3; coefficients = [1, 2, 3, 4]
    !$omp target update to(order, weights, coefficients)
    order = 9; weights = 8; coefficients = 0
    !$omp target map(from: seen) map(to: linked)
    seen = order*100 + weights(2)
    CHECK(sum(coefficients) == 10 .and. twice_linked() == 6)
    order = 6
    weights(2) = 2
    !$omp end target
    CHECK(seen == 507 .and. order == 9)
    CHECK(seen_here() == 602)
  end subroutine

  integer function twice_linked()
    !$omp declare target
    twice_linked = 2*linked
  end function

  ! Its own variables must be within reach of the threads that its callee starts.
  integer function through_procedure(first)
    !$omp declare target
    integer, value :: first
    integer :: values(100), total, threads
    values = first
    call spread_out(values, 100, total, threads)
    CHECK(threads > 1 .and. values(77) == first + 77)
    through_procedure = total
  end function

  subroutine called_regions()
    integer :: values(50), total, threads, team
    values = 0
    !$omp target map(to: values) map(from: total, threads)
    call spread_out(values, 50, total, threads)
    !$omp end target
    CHECK(threads > 1 .and. total == 50*51/2)
    !$omp target teams distribute num_teams(2)
    do team = 1, 3
      CHECK(through_procedure(team) == 100*team + 5050)
    end do
  end subroutine

  subroutine private_values()
    integer :: table(3), results(100), pair(2), last, i, j
    real :: factor
    table = [1, 2, 3]; factor = 2
    !$omp target data map(to: table)
    table = [10, 20, 30]
    !$omp target teams distribute parallel do firstprivate(factor, table) lastprivate(last, pair, i)
    do i = 100, 1, -3
      results(i) = int(factor*table(2))
      last = 2*i
      pair = [i, -i]
    end do
    !$omp end target data
    CHECK(all(results(1::3) == 40) .and. last == 2 .and. all(pair == [1, -1]) .and. i == -2)
    !$omp target teams distribute collapse(2) lastprivate(last)
    do j = 1, 3
      do i = 1, 4
        last = 10*j + i
      end do
    end do
    CHECK(last == 34)
    !$omp target map(last)
    last = last + 1
    !$omp parallel do lastprivate(j)
    do i = 1, 100
      j = i
    end do
    last = last + j
    !$omp end target
    CHECK(last == 135)
  end subroutine

  ! Each region starts with the host's values of its time, though the device has older ones.
  subroutine private_values_of_tasks(strided)
    integer :: strided(:)
    type :: box
      integer :: sides(3)
    end type
    integer :: table(0:2), seen(6, 3), round, i
    integer, allocatable :: list(:)
    type(box) :: one, row(2)
    complex(8) :: phase
    allocate (list(-1:1))
    table = 0; list = 0; one = box(0); row = box(0); phase = 0
    !$omp target data map(to: table, list, one, row, phase) map(from: seen)
    do round = 1, 3
      table = round; list = 2*round; strided = 3*round; one = box(4*round); row = box(5*round)
      phase = (0, 6)*round
      !$omp target teams num_teams(1) firstprivate(table, list, strided, one, row) nowait
      seen(:, round) = [table(0), list(-1), strided(3), one%sides(3), row(2)%sides(3), int(phase%im)]
      !$omp parallel do
      do i = 0, 2
        CHECK(table(i) == round)
      end do
      table = 0
      !$omp end target teams
    end do
    table = -1; list = -1
    !$omp taskwait
    !$omp end target data
    CHECK(all(seen == spread([1, 2, 3, 4, 5, 6], 2, 3)*spread([1, 2, 3], 1, 6)) .and. all(table == -1))
  end subroutine

  subroutine map_rules(label)
    character(*) :: label
    character(2) :: word
    integer :: both(2), table(2), value, device
    integer, allocatable :: list(:, :)
    allocate (list(2, 0:1), source=0)
    both = [1, 2]; table = 0; word = "no"; device = omp_get_default_device()
    !$omp target data map(to: table, list) map(from: both) map(to: both)
    table = 5; list(2, 1) = 7
    !$omp parallel num_threads(1) private(value)
    value = 3
    !$omp target firstprivate(table, list) map(value) uses_allocators(omp_default_mem_alloc)
    both = both*table + value*list(2, 1)
    value = 4; table = 0; list = 0; word = label(11:12)
    !$omp end target
    CHECK(value == 4)
    !$omp end parallel
    call omp_set_default_device(omp_get_initial_device())
    !$omp end target data
    call omp_set_default_device(device)
    !$omp target firstprivate(table) if(size(list) < 0)
    table = 0
    !$omp end target
    CHECK(all(both == [26, 31]) .and. all(table == 5) .and. sum(list) == 7 .and. word == "ok")
  end subroutine
end module

program main
  use clauses
  integer :: numbers(9)
  call sections()
  call array_reductions(6)
  call concurrent_loops()
  call module_variables()
  call called_regions()
  call private_values()
  call private_values_of_tasks(numbers(::3))
  call map_rules("0123456789ok")
  call finish()
end program
