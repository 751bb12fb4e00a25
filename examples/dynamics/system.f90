! The particles and their periodic box, in Lennard-Jones units.
module system
  use kinds
  implicit none
  real(dp) :: box, cutoff = 2.5_dp
  !$omp declare target(box, cutoff)
  real(dp), allocatable :: position(:, :), velocity(:, :), force(:, :)
  integer :: particles

contains

  ! A face-centred cubic lattice, with velocities that add up to nothing.
  subroutine fill_lattice(cells, density)
    integer, intent(in) :: cells
    real(dp), intent(in) :: density
    real(dp), parameter :: basis(3, 4) = reshape([0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0], [3, 4])/2.0_dp
    integer :: i, cell
    particles = 4*cells**3
    box = (particles/density)**(1/3.0_dp)
    allocate (position(3, particles), velocity(3, particles), force(3, particles), source=0.0_dp)
    do i = 1, particles
      cell = (i - 1)/4
      position(:, i) = (mod(cell/[1, cells, cells**2], cells) + basis(:, mod(i, 4) + 1))*box/cells
      velocity(:, i) = sin(i*[1.1_dp, 2.3_dp, 3.7_dp])
    end do
    velocity = velocity - spread(sum(velocity, 2)/particles, 2, particles)
    !$omp target update to(box, cutoff)
  end subroutine

  ! The shortest vector from b to an image of a.
  pure function separation(a, b)
    !$omp declare target
    real(dp), intent(in) :: a(3), b(3)
    real(dp) :: separation(3)
    separation = a - b - box*anint((a - b)/box)
  end function
end module
