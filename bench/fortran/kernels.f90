! The sum and the row softmax of ../kernels/, in Fortran. Prints each one's median time.
module kernels
  use ompwarp
  implicit none
  integer, parameter :: threads = 256, warps = threads/warpsize, loads = 4, all_lanes = -1
  integer, parameter :: columns = 4*threads

contains

  real function warp_sum(value)
    !$omp declare target
    real, value :: value
    integer :: i
    warp_sum = value
    do i = 4, 0, -1
      warp_sum = warp_sum + __shfl_down_sync(all_lanes, warp_sum, 2**i)
    end do
  end function

  ! The first thread gets the result.
  real function block_sum(value)
    !$omp declare target
    real, value :: value
    real :: sums(warps)
    call ompw_shared(sums)
    value = warp_sum(value)
    if (ompw_lane_id() == 1) sums(ompw_warp_id()) = value
    call syncthreads()
    value = 0
    if (threadIdx%x <= warps) value = sums(threadIdx%x)
    block_sum = warp_sum(value)
  end function

  ! The last block to finish adds up the blocks' sums.
  subroutine sum_kernel(input, tiles, sums, finished, result)
    !$omp declare target
    integer, value :: tiles
    real :: input(4, threads, loads, tiles), sums(*), result, total, x(4, loads)
    integer :: finished, tile, i
    logical :: is_last
    total = 0
    tile = blockIdx%x
    do while (tile <= tiles)
      do i = 1, loads
        x(:, i) = __ldg(input(:, threadIdx%x, i, tile))
      end do
      do i = 1, loads
        total = total + ((x(1, i) + x(2, i)) + (x(3, i) + x(4, i)))
      end do
      tile = tile + gridDim%x
    end do
    total = block_sum(total)
    is_last = .false.
    if (threadIdx%x == 1) then
      sums(blockIdx%x) = total
      call threadfence()
      is_last = atomicinc(finished, gridDim%x - 1) == gridDim%x - 1
      call threadfence()
    end if
    if (syncthreads_or(is_last) == 0) return
    total = 0
    do i = threadIdx%x, gridDim%x, threads
      total = total + __ldcg(sums(i))
    end do
    total = block_sum(total)
    if (threadIdx%x == 1) result = total
  end subroutine

  real function over_block(value, partials, is_max)
    !$omp declare target
    real, value :: value
    real :: partials(warps)
    logical, value :: is_max
    over_block = over_lanes(value, 5, is_max)
    if (ompw_lane_id() == 1) partials(ompw_warp_id()) = over_block
    call syncthreads()
    over_block = over_lanes(partials(iand(threadIdx%x - 1, warps - 1) + 1), trailz(warps), is_max)
  end function

  real function over_lanes(value, steps, is_max)
    !$omp declare target
    real, value :: value
    integer, value :: steps
    logical, value :: is_max
    real :: other
    integer :: i
    do i = steps - 1, 0, -1
      other = __shfl_xor_sync(all_lanes, value, shiftl(1, i))
      value = merge(ompw_fmax(value, other), value + other, is_max)
    end do
    over_lanes = value
  end function

  ! A block holds one row in registers.
  subroutine softmax_kernel(input, output)
    !$omp declare target
    real :: input(4, threads, *), output(4, threads, *), x(4), maxima(warps), sums(warps), most, total
    call ompw_shared(maxima)
    call ompw_shared(sums)
    x = __ldcs(input(:, threadIdx%x, blockIdx%x))
    most = over_block(ompw_fmax(ompw_fmax(x(1), x(2)), ompw_fmax(x(3), x(4))), maxima, .true.)
    x = exp(x - most)
    total = over_block((x(1) + x(2)) + (x(3) + x(4)), sums, .false.)
    x = x*__fdividef(1.0, total)
    call __stcs(output(:, threadIdx%x, blockIdx%x), x)
  end subroutine

  ! The arrays are on the device already.
  subroutine launch_sum(input, count, blocks, sums, finished, result)
    integer, value :: count, blocks
    real :: input(count), sums(blocks), result(1)
    integer :: finished(1)
    !$omp target teams num_teams(blocks) thread_limit(threads)
    !$omp parallel
    call sum_kernel(input, count/(columns*loads), sums, finished(1), result(1))
    !$omp end parallel
    !$omp end target teams
  end subroutine

  subroutine launch_softmax(input, output, rows)
    integer, value :: rows
    real :: input(columns, rows), output(columns, rows)
    !$omp target teams num_teams(rows) thread_limit(threads)
    !$omp parallel
    call softmax_kernel(input, output)
    !$omp end parallel
    !$omp end target teams
  end subroutine
end module

program bench
  use kernels
  use omp_lib
  implicit none
  integer, parameter :: runs = 201, blocks_per_multiprocessor = 8
  type(ompw_device_properties) :: device
  real, allocatable :: input(:, :), output(:, :), sums(:)
  real :: result(1)
  real(8) :: times(runs)
  integer :: rows, blocks, finished(1), run

  if (.not. ompw_get_device_properties(omp_get_default_device(), device)) error stop "no device"
  rows = 2**setting("BENCH_LOG_ELEMENTS", 28)/columns
  blocks = blocks_per_multiprocessor*device%multiprocessors
  allocate (input(columns, rows), output(columns, rows), sums(blocks))
  call fill(input)
  finished = 0

  !$omp target enter data map(to: input, finished) map(alloc: output, sums, result)
  do run = 1, runs
    times(run) = omp_get_wtime()
    call launch_sum(input, size(input), blocks, sums, finished, result)
    times(run) = omp_get_wtime() - times(run)
  end do
  call report("sum")
  do run = 1, runs
    times(run) = omp_get_wtime()
    call launch_softmax(input, output, rows)
    times(run) = omp_get_wtime() - times(run)
  end do
  call report("softmax")

  if (setting("BENCH_CHECK", 1) /= 0) then
    !$omp target update from(output, result)
    call check()
  end if

contains

  integer function setting(name, default)
    character(*), intent(in) :: name
    integer, intent(in) :: default
    character(16) :: text
    call get_environment_variable(name, text)
    setting = default
    if (text /= "") read (text, *) setting
  end function

  ! Values from 0 to 1, by a multiplicative hash: random_number takes seconds for as many.
  subroutine fill(values)
    real, intent(out) :: values(0:columns*rows - 1)
    integer(8) :: i
    do i = 0, size(values) - 1
      values(i) = real(ibits(i*2654435761_8, 8, 24))/2**24
    end do
  end subroutine

  subroutine report(name)
    character(*), intent(in) :: name
    integer :: i
    do i = 1, runs
      if (2*count(times < times(i)) < runs .and. 2*count(times > times(i)) < runs) exit
    end do
    print "(a, ' fortran ', f0.3)", name, 1d6*times(i)
  end subroutine

  subroutine check()
    real(8) :: total, powers(columns)
    integer :: row
    total = 0
    do row = 1, rows
      total = total + sum(real(input(:, row), 8))
      powers = exp(real(input(:, row), 8))
      if (.not. all(abs(output(:, row)*sum(powers) - powers) < 1d-5*powers)) error stop "softmax: wrong result"
    end do
    if (.not. abs(result(1) - total) < 1d-5*total) error stop "sum: wrong result"
  end subroutine
end program
