module observables
  use system
  implicit none

contains

  subroutine measure_motion(kinetic, momentum)
    real(dp), intent(out) :: kinetic, momentum(3)
    integer :: i
    kinetic = 0
    momentum = 0
    !$omp target teams distribute parallel do reduction(+: kinetic, momentum)
    do i = 1, particles
      kinetic = kinetic + dot_product(velocity(:, i), velocity(:, i))/2
      momentum = momentum + velocity(:, i)
    end do
  end subroutine

  ! The static structure factor at a wave vector that fits the box.
  real(dp) function structure_factor(orders)
    integer, intent(in) :: orders(3)
    complex(dp) :: density
    real(dp) :: wave(3)
    integer :: i
    wave = 2*acos(-1.0_dp)*orders/box
    density = 0
    !$omp target teams distribute parallel do firstprivate(wave) reduction(+: density)
    do i = 1, particles
      density = density + exp(cmplx(0, dot_product(wave, position(:, i)), dp))
    end do
    structure_factor = abs(density)**2/particles
  end function
end module
