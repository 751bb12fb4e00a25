module motion
  use system
  implicit none

contains

  subroutine kick(time)
    real(dp), intent(in) :: time
    integer :: i
    !$omp target teams distribute parallel do
    do i = 1, particles
      velocity(:, i) = velocity(:, i) + time*force(:, i)
    end do
  end subroutine

  subroutine drift(time)
    real(dp), intent(in) :: time
    integer :: i
    !$omp target teams distribute parallel do
    do i = 1, particles
      position(:, i) = modulo(position(:, i) + time*velocity(:, i), box)
    end do
  end subroutine
end module
