! Queues, events and graphs, as in ompwarp/queue.h. Each handle is passed as the pointer that it holds.

type, bind(c), public :: ompw_queue
  integer(c_intptr_t) :: handle = 0
end type

type, bind(c), public :: ompw_event
  integer(c_intptr_t) :: handle = 0
end type

type, bind(c), public :: ompw_graph
  integer(c_intptr_t) :: handle = 0
end type

! For ompw_use_queue, where C has NULL.
type(ompw_queue), parameter, public :: ompw_no_queue = ompw_queue(0)

public :: ompw_queue_create, ompw_queue_wait, ompw_queue_destroy, ompw_queue_native
public :: ompw_copy_on, ompw_fill_on, ompw_use_queue
public :: ompw_queue_mark, ompw_queue_after, ompw_event_wait, ompw_event_seconds, ompw_event_destroy
public :: ompw_graph_begin, ompw_graph_end, ompw_graph_run, ompw_graph_destroy
interface
  type(ompw_queue) function ompw_queue_create(device) bind(c)
    import
    integer(c_int), value :: device
  end function

  subroutine ompw_queue_wait(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end subroutine

  subroutine ompw_queue_destroy(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end subroutine

  type(c_ptr) function ompw_queue_native(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end function

  subroutine ompw_copy_on(queue, to, from, bytes) bind(c)
    import
    type(ompw_queue), value :: queue
    type(c_ptr), value :: to, from
    integer(c_size_t), value :: bytes
  end subroutine

  subroutine ompw_fill_on(queue, to, byte, bytes) bind(c)
    import
    type(ompw_queue), value :: queue
    type(c_ptr), value :: to
    integer(c_int), value :: byte
    integer(c_size_t), value :: bytes
  end subroutine

  subroutine ompw_use_queue(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end subroutine

  type(ompw_event) function ompw_queue_mark(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end function

  subroutine ompw_queue_after(queue, event) bind(c)
    import
    type(ompw_queue), value :: queue
    type(ompw_event), value :: event
  end subroutine

  subroutine ompw_event_wait(event) bind(c)
    import
    type(ompw_event), value :: event
  end subroutine

  real(c_double) function ompw_event_seconds(from, to) bind(c)
    import
    type(ompw_event), value :: from, to
  end function

  subroutine ompw_event_destroy(event) bind(c)
    import
    type(ompw_event), value :: event
  end subroutine

  subroutine ompw_graph_begin(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end subroutine

  type(ompw_graph) function ompw_graph_end(queue) bind(c)
    import
    type(ompw_queue), value :: queue
  end function

  subroutine ompw_graph_run(graph, queue) bind(c)
    import
    type(ompw_graph), value :: graph
    type(ompw_queue), value :: queue
  end subroutine

  subroutine ompw_graph_destroy(graph) bind(c)
    import
    type(ompw_graph), value :: graph
  end subroutine
end interface
