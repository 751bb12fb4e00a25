! The chain of chains.h, as plain loops over an allocatable array.
program chains
  use omp_lib
  use ompwarp
  implicit none
  integer, parameter :: kernels = 5000, threads = 65536, repeats = 7
  real, allocatable :: cells(:)
  type(ompw_queue) :: queue
  type(ompw_graph) :: graph

  allocate(cells(threads), source=0.0)
  !$omp target enter data map(to: cells)
  queue = ompw_queue_create(omp_get_default_device())
  call ompw_use_queue(queue)
  call measure("plain")
  call ompw_graph_begin(queue)
  call loops()
  graph = ompw_graph_end(queue)
  call measure("plain_graph")

contains

  subroutine loops()
    integer :: kernel, i
    do kernel = 1, kernels
      !$omp target teams distribute parallel do
      do i = 1, threads
        cells(i) = cells(i) + 1
      end do
    end do
  end subroutine

  subroutine measure(name)
    character(*), intent(in) :: name
    real(8) :: times(0:repeats)
    integer :: round
    do round = 0, repeats
      times(round) = omp_get_wtime()
      if (name == "plain") then
        call loops()
      else
        call ompw_graph_run(graph, queue)
      end if
      call ompw_queue_wait(queue)
      times(round) = omp_get_wtime() - times(round)
      !$omp target update from(cells)
      if (any(cells /= kernels)) error stop "wrong result"
      cells = 0
      !$omp target update to(cells)
    end do
    do round = 1, repeats
      if (count(times(1:) < times(round)) == (repeats - 1)/2) &
        print "(3a, f8.3)", "chain/", name, " fortran ", times(round)/kernels*1d6
    end do
  end subroutine
end program
