! use_device_addr and use_device_ptr give the device's address, for every kind of variable.
! REQUIRES: llvm22
! RUN: mkdir -p %t.modules && %fc -module-dir %t.modules %s -o %t && %run %t
#include "Inputs/checks.F90"

program addresses
  use, intrinsic :: iso_c_binding
  use checks
  use omp_lib
  implicit none
  real(8), allocatable, target :: grid(:, :)
  real(8), pointer :: line(:)
  real(8), target :: fixed(8)
  type(c_ptr) :: on_host, handle
  integer :: round

  allocate (grid(0:3, 4), line(9), source=1d0)
  fixed = 3
  on_host = c_loc(grid)
  !$omp target data map(to: grid, fixed) use_device_addr(grid)
  CHECK(is_copy(c_loc(grid), on_host) .and. lbound(grid, 1) == 0 .and. size(grid) == 16)
  !$omp end target data
  CHECK(c_associated(c_loc(grid), on_host))

  !$omp target enter data map(to: grid, line(4:6), fixed)
  do round = 1, 2
    !$omp target data use_device_addr(grid) if(round == 2)
    CHECK(is_copy(c_loc(grid), on_host) .eqv. round == 2)
    !$omp end target data
  end do
  call dummies(grid, fixed, on_host, c_loc(fixed))

  on_host = c_loc(line(5))
  !$omp target data use_device_addr(line(4:6))
  CHECK(is_copy(c_loc(line(5)), on_host))
  !$omp end target data

  handle = c_loc(fixed)
  !$omp target data use_device_ptr(handle)
  CHECK(is_copy(handle, c_loc(fixed)))
  !$omp end target data
  CHECK(c_associated(handle, c_loc(fixed)))

  !$omp target
  CHECK(grid(1, 2) == 1)
  !$omp end target
  call finish()

contains

  logical function is_copy(address, original)
    type(c_ptr), value :: address, original
    is_copy = c_associated(address, omp_get_mapped_ptr(original, omp_get_default_device())) .and. &
              .not. c_associated(address, original)
  end function

  subroutine dummies(shaped, explicit, shaped_on_host, explicit_on_host)
    real(8), target :: shaped(:, :), explicit(8)
    type(c_ptr), value :: shaped_on_host, explicit_on_host
    !$omp target data use_device_addr(shaped, explicit)
    CHECK(is_copy(c_loc(shaped(1, 1)), shaped_on_host) .and. is_copy(c_loc(explicit), explicit_on_host))
    !$omp end target data
  end subroutine

end program
