! A reduction of `teams` whose `distribute` loop is not all that the teams do.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t && %run %t
#include "Inputs/checks.F90"

program reductions
  use checks
  use omp_lib
  implicit none
  integer, parameter :: teams = 5
  integer :: total, members, counts(0:teams - 1), round, i

  total = 3
  counts = 0
  !$omp target teams num_teams(teams) thread_limit(128) reduction(+: total) private(members) map(counts)
  !$omp distribute
  do i = 1, 100
    total = total + i
  end do
  members = 0
  !$omp parallel num_threads(33) reduction(+: members)
  members = members + 1
  !$omp end parallel
  counts(omp_get_team_num()) = members
  CHECK(members == 33)
  !$omp end target teams
  CHECK(total == 3 + 5050)
  CHECK(all(counts == 33))

  total = 3
  !$omp target teams num_teams(teams) reduction(+: total)
  do round = 1, 4
    !$omp distribute
    do i = 1, 100
      total = total + round * i
    end do
  end do
  !$omp end target teams
  CHECK(total == 3 + 10 * 5050)

  total = 3
  !$omp target teams num_teams(teams) reduction(+: total)
  do round = 1, 4
    !$omp distribute parallel do reduction(+: total)
    do i = 1, 1000
      total = total + round * i
    end do
  end do
  !$omp end target teams
  CHECK(total == 3 + 10 * 500500)
  call finish()
end program
