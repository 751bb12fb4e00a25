! The comparison of each generated kernel with its serial form. With an argument, a program runs only
! the kernel of that seed.
module harness
  use omp_lib
  implicit none
  integer :: serial_team
  integer(8), allocatable, private :: expected(:)
  integer, private :: compared
  logical, private :: is_serial, differs = .false.

  interface
    integer function ompw_current_target() bind(c)
      !$omp declare target
    end function
  end interface

contains

  ! A hash, from 0 to 2^31 - 1. No product overflows.
  pure integer function mix(a, b)
    !$omp declare target
    integer, value :: a, b
    integer(8) :: word
    word = iand(iand(int(a, 8), 2_8**31 - 1)*1103515245_8 + b + 12345, 2_8**31 - 1)
    mix = int(iand(shiftr(ieor(word, shiftr(word, 13))*1664525001_8, 19), 2_8**31 - 1))
  end function

  ! The optimiser cannot tell what this does.
  subroutine opaque()
    !$omp declare target
    real(8) :: now
    now = omp_get_wtime()
  end subroutine

  ! Notes the serial results, or compares the kernel's. Every real is a whole number.
  subroutine report(name, values)
    character(*), intent(in) :: name
    integer(8), intent(in) :: values(:)
    integer :: i
    if (is_serial) then
      expected = [expected, values]
      return
    end if
    i = findloc(values == expected(compared + 1:compared + size(values)), .false., 1)
    if (i > 0) print "(a, '(', i0, ') is ', i0, ', not ', i0)", name, i - 1, values(i), expected(compared + i)
    differs = differs .or. i > 0
    compared = compared + size(values)
  end subroutine

  subroutine compare(seed, serial, offloaded)
    integer, intent(in) :: seed
    external :: serial, offloaded
    character(12) :: chosen, own
    call get_command_argument(1, chosen)
    write (own, "(i0)") seed
    if (chosen /= "" .and. chosen /= own) return
    ! If the kernel stops the program, its seed is the last on the line.
    write (*, "('[seed ', a, '] ')", advance="no") trim(own)
    flush (6)
    expected = [integer(8) ::]
    compared = 0
    is_serial = .true.
    call serial()
    is_serial = .false.
    call offloaded()
    differs = differs .or. compared == 0 .or. compared /= size(expected)
  end subroutine

  subroutine finish()
    enum, bind(c)
      enumerator :: host, cpu, nvidia, amd
    end enum
    character(3) :: target
    integer :: seen
    call get_environment_variable("OMPWARP_TEST_TARGET", target)
    !$omp target map(from: seen)
    seen = ompw_current_target()
    !$omp end target
    if (seen /= merge(cpu, merge(nvidia, amd, target == "sm_"), target == "cpu")) &
      error stop "target regions ran on another kind of device"
    if (differs) error stop "a kernel differs from its serial form"
  end subroutine
end module
