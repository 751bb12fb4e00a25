! Checks for Fortran test programs, usable in target regions and in host code. A program includes
! this file, uses the module, and ends with `call finish()`.
#define CHECK(condition) call check(logical(condition), __LINE__)

module checks
  use ompwarp, only: atomicadd, ompw_current_target, OMPW_TARGET_HOST, OMPW_TARGET_CPU, &
                     OMPW_TARGET_NVIDIA, OMPW_TARGET_AMD
  implicit none
  private
  public :: check, finish, mode

  type :: record
    integer :: checks = 0, failures = 0, first_line = 0
  end type
  type(record) :: state
  !$omp declare target(state)

contains

  subroutine check(holds, line)
    !$omp declare target
    logical, value :: holds
    integer, value :: line
    state%checks = 1
    if (holds) return
    if (atomicadd(state%failures, 1) == 0) state%first_line = line
  end subroutine

  ! Fails if a check did, if none ran in a region, or if regions do not run on the device that the
  ! test was built for.
  subroutine finish()
    integer :: device(4), expected
    character(32) :: target, offload
    !$omp target map(from: device)
    device(1) = state%checks
    device(2) = state%failures
    device(3) = state%first_line
    device(4) = ompw_current_target()
    !$omp end target

    call get_environment_variable("OMPWARP_TEST_TARGET", target)
    call get_environment_variable("OMP_TARGET_OFFLOAD", offload)
    expected = merge(OMPW_TARGET_NVIDIA, OMPW_TARGET_AMD, target(1:3) == "sm_")
    if (target == "cpu") expected = OMPW_TARGET_CPU
    if (offload == "disabled") expected = OMPW_TARGET_HOST
    if (device(4) /= expected) error stop "target regions ran on another kind of device"
    if (device(1) == 0) error stop "no check ran in a target region"
    if (device(2) /= 0) print *, device(2), "checks failed on the device; the first on line", device(3)
    if (state%failures /= 0) print *, "a check failed on the host, on line", state%first_line
    if (device(2) + state%failures /= 0) error stop
  end subroutine

  ! Whether the program's first argument is `name`.
  logical function mode(name)
    character(*), intent(in) :: name
    character(32) :: argument
    call get_command_argument(1, argument)
    mode = argument == name
  end function
end module
