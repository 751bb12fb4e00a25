! The device procedures of CUDA Fortran, for OpenMP target regions. docs/reference/fortran.md lists
! them. The module has interfaces only: procedures.c has the bodies, and no object file goes with it.
!
! The last argument of each procedure, `site`, is for ompwarp-fc, which passes the caller's position.
module ompwarp
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_int, c_intptr_t, c_ptr, c_size_t
  use, intrinsic :: __fortran_builtins, only: c_devptr => __builtin_c_devptr
  implicit none
  private

  public :: c_devptr

  integer(4), parameter, public :: warpsize = 32

  ! The values of the enumerations in ompwarp/detail/base.h.
  include "constants.inc"

  type :: call_site
  end type

  type, bind(c), public :: dim3
    integer(c_int) :: x, y, z
  end type

  ! ompwarp-fc replaces each use of these by a query, so they have no storage.
  type(dim3), bind(c, name="__ompw_variable_threadidx"), public, protected :: threadIdx
  type(dim3), bind(c, name="__ompw_variable_blockidx"), public, protected :: blockIdx
  type(dim3), bind(c, name="__ompw_variable_blockdim"), public, protected :: blockDim
  type(dim3), bind(c, name="__ompw_variable_griddim"), public, protected :: gridDim

  type, public :: grid_group
    integer(4) :: size, rank
    integer(4), private :: unused
  end type

  type, public :: thread_group
    integer(4) :: size, rank
    integer(4), private :: unused
  end type

  type, public :: coalesced_group
    integer(4) :: size, rank
    integer(4), private :: mask
  end type

  type, public :: cluster_group
    integer(4) :: size, rank ! in blocks
    integer(4), private :: unused
  end type

  ! Anywhere in the code of a kernel: its blocks form clusters of this constant size.
  public :: ompw_cluster_dims
  interface
    subroutine ompw_cluster_dims(x, y, z) bind(c, name="__ompw_cluster_dims")
      import
      integer(c_int), value :: x, y, z
    end subroutine
  end interface

  include "queues.inc"
  include "interfaces.inc"
  include "fragments.inc"

  ! Queries for host code, as in ompwarp/host.h.

  type, bind(c), public :: ompw_device_properties
    integer(c_int) :: target
    character(kind=c_char) :: name(128), architecture(16) ! each ends at a null character
    integer(c_int) :: warp_size, multiprocessors
    integer(c_int) :: max_threads_per_multiprocessor, max_threads_per_block
    integer(c_int) :: max_block(3), max_grid(3)
    integer(c_size_t) :: shared_memory_per_block, shared_memory_per_multiprocessor
    integer(8) :: wall_clock_rate
  end type

  public :: ompw_get_device_properties, ompw_wall_clock_rate
  public :: ompw_next_region_cooperative, ompw_next_region_occupancy
  interface
    logical(c_bool) function ompw_get_device_properties(device, properties) bind(c)
      import
      integer(c_int), value :: device
      type(ompw_device_properties), intent(inout) :: properties
    end function

    integer(8) function ompw_wall_clock_rate(device) bind(c)
      import
      integer(c_int), value :: device
    end function

    subroutine ompw_next_region_cooperative() bind(c)
    end subroutine

    ! The next region sets `blocks`, so the variable must be volatile or a target.
    subroutine ompw_next_region_occupancy(blocks) bind(c)
      import
      integer(c_int), intent(inout), target :: blocks
    end subroutine
  end interface
end module
