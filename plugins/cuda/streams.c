// Streams, events and graphs of the driver. A graph is made by stream capture, so it also holds
// what cuBLAS and its kin put on the stream.
#include "streams.h"

#include <stdlib.h>

static void *native_of(const ompw_stream *stream) {
  return ((ompw_cuda_stream *)stream->state)->native;
}

// A queue's handle is its stream, whose address the driver would soon give out again. So the last
// ones that were closed stay, and their use gets a message. One stream opens or closes at a time.
enum { KEPT_STREAMS = 64 };
static void *closed[KEPT_STREAMS];
static unsigned closed_count;

static bool is_foreign_stream(void *handle) {
  for (unsigned i = 0; i < KEPT_STREAMS; i++)
    if (closed[i] == handle)
      return false;
  return CALL(cuStreamGetFlags, handle, &(unsigned){0}) == 0;
}

static int open_stream(ompw_stream *stream, ompw_queue *handle) {
  ompw_cuda_stream *own = stream->state = stream->state ?: ompw_allocate(1, sizeof *own);
  ompw_cuda_enter(stream->device);
  if (stream->kind == OMPW_FOREIGN && !is_foreign_stream(*handle))
    return OMPW_INVALID_HANDLE;
  own->native = *handle;
  unsigned flags = stream->kind == OMPW_INDEPENDENT ? STREAM_NON_BLOCKING : 0;
  int status =
      *handle ? 0 : CALL(cuStreamCreateWithPriority, &own->native, flags, stream->priority);
  *handle = own->native;
  if (stream->kind != OMPW_PRIVATE)
    ompw_cuda_prepare_marks(stream);
  if (stream->kind == OMPW_DEFAULT) // so that no launch pays for the driver's first mark
    ompw_cuda_end_span(stream);
  return ompw_cuda_explain(stream->device, status, "a new stream");
}

static void close_stream(ompw_stream *stream) {
  ompw_cuda_stream *own = stream->state;
  ompw_cuda_free(stream->device, &own->memory);
  own->live = (ompw_cuda_workspace){0};
  if (stream->kind != OMPW_INDEPENDENT && stream->kind != OMPW_BLOCKING &&
      stream->kind != OMPW_PRIVATE)
    return;
  void **oldest = &closed[closed_count++ % KEPT_STREAMS];
  if (*oldest)
    CALL(cuStreamDestroy_v2, *oldest);
  *oldest = own->native;
}

static int copy(void *native, const ompw_transfer *rows, bool holds_host) {
  if (rows->rows == 1)
    return holds_host ? CALL(cuMemcpy, rows->to, rows->from, rows->width)
                      : CALL(cuMemcpyAsync, rows->to, rows->from, rows->width, native);
  cuda_copy_2d both = {
      .from = {.memory_type = MEMORY_UNIFIED, .device = rows->from, .pitch = rows->from_pitch},
      .to = {.memory_type = MEMORY_UNIFIED, .device = rows->to, .pitch = rows->to_pitch},
      .width = rows->width,
      .height = rows->rows,
  };
  return holds_host ? CALL(cuMemcpy2DUnaligned_v2, &both) : CALL(cuMemcpy2DAsync_v2, &both, native);
}

static int transfer(ompw_stream *stream, const ompw_work *work) {
  const ompw_transfer *rows = &work->transfer;
  void *native = native_of(stream);
  unsigned char byte = (unsigned char)rows->byte;
  if (!rows->width || !rows->rows)
    return 0;
  bool is_driver_call = work->holds_host && stream->kind == OMPW_DEFAULT && rows->from;
  int status = rows->from        ? copy(native, rows, is_driver_call)
               : rows->rows == 1 ? CALL(cuMemsetD8Async, rows->to, byte, rows->width, native)
                                 : CALL(cuMemsetD2D8Async, rows->to, rows->to_pitch, byte,
                                        rows->width, rows->rows, native);
  return status ?: work->holds_host && !is_driver_call ? CALL(cuStreamSynchronize, native) : 0;
}

static int put_mark(void *native, ompw_mark *mark) {
  int status =
      mark->state ? 0 : CALL(cuEventCreate, &mark->state, mark->is_timed ? 0 : EVENT_WITHOUT_TIME);
  return status ?: CALL(cuEventRecord, mark->state, native);
}

static int replay(ompw_stream *stream, const ompw_recording *recording) {
  for (size_t i = 0; i < recording->kernel_count; i++)
    ompw_cuda_suspect(stream, recording->kernels[i], false);
  return CALL(cuGraphLaunch, ((ompw_cuda_graph *)recording->state)->program, native_of(stream));
}

// Asking for the thread's context is a noticeable part of a launch. A stream that is no default one
// says which context it means, so a launch there is tried first. A refusal would spoil a recording.
static int launch(ompw_stream *stream, const ompw_launch *kernel) {
  enum { INVALID_CONTEXT = 201 };
  if (stream->kind != OMPW_DEFAULT && stream->kind != OMPW_PER_THREAD && !stream->recording) {
    int status = ompw_cuda_launch(stream, kernel);
    if (status != INVALID_CONTEXT && status != OMPW_INVALID_HANDLE)
      return status;
  }
  ompw_cuda_enter(stream->device);
  return ompw_cuda_launch(stream, kernel);
}

static int submit(ompw_stream *stream, const ompw_work *work, void *object) {
  if (work->kind != OMPW_KERNEL) {
    ompw_cuda_enter(stream->device);
    ((ompw_cuda_stream *)stream->state)->ends_in_kernel = false;
  }
  void *native = native_of(stream);
  const char *what = "work for a queue";
  int status = 0;
  switch (work->kind) {
  case OMPW_KERNEL:
    status = launch(stream, work->launch);
    what = work->launch->name;
    break;
  case OMPW_TRANSFER:
    status = transfer(stream, work);
    what = work->transfer.from ? "a copy, whose addresses or size must be wrong,"
                               : "a fill, whose address or size must be wrong,";
    break;
  case OMPW_CALLBACK:
    status = CALL(cuLaunchHostFunc, native, work->callback.function, work->callback.argument);
    break;
  case OMPW_MARK:
    status = put_mark(native, object);
    break;
  case OMPW_AFTER:
    status = CALL(cuStreamWaitEvent, native, ((ompw_mark *)object)->state, 0);
    break;
  case OMPW_REPLAY:
    status = replay(stream, object);
  }
  if (is_fault(status)) // it may be this work's own
    stream->submitted = ++stream->device->submissions;
  return ompw_cuda_explain(stream->device, status, what);
}

static int await(ompw_stream *stream, bool blocks) {
  ompw_cuda_enter(stream->device);
  bool is_anothers = stream->kind == OMPW_PER_THREAD && stream->owner != ompw_this_thread();
  void *native = is_anothers ? OMPW_LEGACY_QUEUE : native_of(stream);
  return ompw_cuda_explain(stream->device,
                           blocks ? CALL(cuStreamSynchronize, native) : CALL(cuStreamQuery, native),
                           "a wait");
}

static int await_all(ompw_device *device) {
  ompw_cuda_enter(device);
  return ompw_cuda_explain(device, CALL(cuCtxSynchronize), "a wait");
}

static int await_mark(const ompw_mark *mark, bool blocks) {
  ompw_cuda_enter(mark->device);
  return ompw_cuda_explain(
      mark->device,
      blocks ? CALL(cuEventSynchronize, mark->state) : CALL(cuEventQuery, mark->state), "a wait");
}

static int time_marks(const ompw_mark *from, const ompw_mark *to, double *seconds) {
  float milliseconds = 0;
  int status = CALL(cuEventElapsedTime, &milliseconds, from->state, to->state);
  *seconds = milliseconds / 1000.0;
  return ompw_cuda_explain(from->device, status, "the time of an event");
}

static void drop_mark(ompw_mark *mark) {
  CALL(cuEventDestroy_v2, mark->state);
  mark->state = NULL;
}

// The relaxed mode leaves libomptarget and other threads free to allocate and copy meanwhile.
static int begin_recording(ompw_stream *stream, ompw_recording *recording) {
  recording->state = ompw_allocate(1, sizeof(ompw_cuda_graph));
  ompw_cuda_enter(stream->device);
  return ompw_cuda_explain(
      stream->device, CALL(cuStreamBeginCapture_v2, native_of(stream), CAPTURE_RELAXED), "a graph");
}

static int end_recording(ompw_stream *stream, ompw_recording *recording) {
  ompw_cuda_enter(stream->device);
  void *graph = NULL;
  int status = CALL(cuStreamEndCapture, native_of(stream), &graph)
                   ?: CALL(cuGraphInstantiateWithFlags,
                           &((ompw_cuda_graph *)recording->state)->program, graph, 0);
  if (graph)
    CALL(cuGraphDestroy, graph);
  return ompw_cuda_explain(stream->device, status, "a graph");
}

// The driver keeps a graph for its runs in progress, but knows nothing of our memory.
static void drop_recording(ompw_recording *recording) {
  ompw_cuda_graph *graph = recording->state;
  if (graph->memory.count)
    ompw_await_device(recording->device, false);
  ompw_cuda_free(recording->device, &graph->memory);
  if (graph->program)
    CALL(cuGraphExecDestroy, graph->program);
  free(graph);
}

const ompw_engine ompw_cuda_engine = {
    .open = open_stream,
    .close = close_stream,
    .takes = ompw_cuda_takes,
    .submit = submit,
    .await = await,
    .await_all = await_all,
    .await_mark = await_mark,
    .time_marks = time_marks,
    .drop_mark = drop_mark,
    .begin_recording = begin_recording,
    .end_recording = end_recording,
    .drop_recording = drop_recording,
};
