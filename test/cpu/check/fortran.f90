! --check on Fortran, with faults and without them.
! REQUIRES: llvm22
! RUN: rm -rf %t.dir && mkdir %t.dir && %fc --check -J %t.dir %s -o %t
! RUN: %run %t sound
! RUN: %judge %t broken
program checked
  use omp_lib
  use ompwarp
  implicit none
  integer, parameter :: n = 512
  integer :: values(n + 1), i, step, total, counter, result
  integer, allocatable :: fresh(:)
  logical :: on_host
  character(8) :: mode

  call get_command_argument(1, mode)
  step = merge(0, 1, mode == 'sound')
  values = 0
  total = 0
  counter = 0

  !$omp target teams distribute parallel do map(values)
  do i = 1, n
    values(i) = values(i + step) + i ! finds: race.* mapped data 'values' .* at @ by
  end do

  !$omp target teams distribute parallel do reduction(+:total) map(total, counter)
  do i = 1, n
    total = total + i
    !$omp atomic
    counter = counter + 1
  end do
  if (total /= n * (n + 1) / 2 .or. counter /= n) error stop 'the sums are wrong'

  !$omp target teams num_teams(2) thread_limit(64) map(values)
  block
    integer :: tile(64)
    call ompw_shared(tile)
    !$omp parallel num_threads(64)
    tile(omp_get_thread_num() + 1) = 0
    call syncthreads()
    tile(omp_get_thread_num() + 1) = 1 + omp_get_thread_num() ! finds: race.* shared variable .* @turned
    if (step == 0) call syncthreads()
    if (omp_get_thread_num() == 0) values(omp_get_team_num() + 1) = tile(64) ! at: turned
    !$omp end parallel
  end block
  !$omp end target teams

  !$omp target map(to: values(1:100)) map(from: result, on_host)
  result = values(100 + step) ! finds: out of bounds.* byte 400 of the mapped data 'values
  on_host = omp_is_initial_device()
  !$omp end target
  if (on_host) error stop 'the region ran on the host'

  allocate(fresh(n))
  !$omp target map(from: fresh)
  fresh(1) = 1
  fresh(2) = fresh(1 + step) ! finds: unwritten memory.* byte 4 of the mapped data
  !$omp end target
end program
