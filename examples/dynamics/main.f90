! Molecular dynamics of a Lennard-Jones crystal that melts, by velocity Verlet.
! Usage: dynamics [CELLS [STEPS]]
program dynamics
  use forces
  use motion
  use observables
  implicit none
  real(dp), parameter :: time_step = 0.002_dp
  real(dp) :: potential, kinetic, first_energy, virial(3, 3), momentum(3), pressure
  integer :: cells, step

  cells = argument(1, 3)
  call fill_lattice(cells, 0.8_dp)
  !$omp target data map(position, velocity, force)
  call compute_forces(potential, virial)
  call measure_motion(kinetic, momentum)
  first_energy = potential + kinetic
  print "(a, f9.4)", "lattice energy  ", potential/particles
  print "(a, f9.4)", "Bragg peak      ", structure_factor([2*cells, 0, 0])/particles

  do step = 1, argument(2, 200)
    call kick(time_step/2)
    call drift(time_step)
    call compute_forces(potential, virial)
    call kick(time_step/2)
  end do

  call measure_motion(kinetic, momentum)
  pressure = (2*kinetic + virial(1, 1) + virial(2, 2) + virial(3, 3))/(3*box**3)
  print "(a, f9.4)", "final pressure  ", pressure
  print "(a, f9.4)", "final Bragg peak", structure_factor([2*cells, 0, 0])/particles
  !$omp end target data

  if (abs(potential + kinetic - first_energy) > 1e-3_dp*particles) error stop "energy is not conserved"
  if (norm2(momentum) > 1e-9_dp) error stop "momentum is not conserved"
  print "(a)", "energy and momentum are conserved"

contains

  integer function argument(number, default)
    integer, intent(in) :: number, default
    character(16) :: text
    call get_command_argument(number, text)
    argument = default
    if (text /= "") read (text, *) argument
  end function
end program
