module forces
  use system
  implicit none

  type :: interaction
    real(dp) :: energy = 0, force(3) = 0
  end type

contains

  ! The Lennard-Jones potential, shifted to be 0 at the cutoff.
  type(interaction) function pair(d)
    !$omp declare target
    real(dp), intent(in) :: d(3)
    real(dp) :: r
    r = norm2(d)
    if (r < 0.3_dp) error stop "two particles overlap; take shorter steps"
    pair = interaction()
    if (r < cutoff) pair = interaction(4*(r**(-12) - r**(-6) - cutoff**(-12) + cutoff**(-6)), &
                                       24*(2*r**(-14) - r**(-8))*d)
  end function

  subroutine compute_forces(energy, virial)
    real(dp), intent(out) :: energy, virial(3, 3)
    type(interaction) :: one
    real(dp) :: d(3), total(3)
    integer :: i, j
    energy = 0
    virial = 0
    !$omp target teams distribute parallel do private(one, d, total) reduction(+: energy, virial)
    do i = 1, particles
      total = 0
      do j = 1, particles
        if (j == i) cycle
        d = separation(position(:, i), position(:, j))
        one = pair(d)
        total = total + one%force
        energy = energy + one%energy/2
        virial = virial + spread(d, 2, 3)*spread(one%force, 1, 3)/2
      end do
      force(:, i) = total
    end do
  end subroutine
end module
