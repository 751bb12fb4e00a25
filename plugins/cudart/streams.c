// Streams, events and graphs, which are the library's own.
#include "cudart.h"

#include <stdlib.h>

cudaError_t ompw_cuda_describe(cudaStream_t stream, ompw_queue_facts *facts) {
  return SERVED(ompw_describe_queue, stream, true, facts);
}

static cudaError_t know(cudaStream_t stream) {
  return ompw_cuda_describe(stream, &(ompw_queue_facts){0});
}

#define SUBMIT(stream, ...) (know(stream) ?: SERVED(ompw_submit, stream, (ompw_work){__VA_ARGS__}))

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  REQUIRE_POINTER(stream);
  return SERVED(ompw_open_queue, omp_get_default_device(),
                flags & cudaStreamNonBlocking ? OMPW_INDEPENDENT : OMPW_BLOCKING, priority, stream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  REQUIRE_POINTER(flags);
  ompw_queue_facts facts;
  TRY(ompw_cuda_describe(stream, &facts));
  *flags = facts.kind == OMPW_INDEPENDENT ? cudaStreamNonBlocking : cudaStreamDefault;
  return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  REQUIRE_POINTER(priority);
  ompw_queue_facts facts;
  TRY(ompw_cuda_describe(stream, &facts));
  *priority = facts.priority;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return SERVED(ompw_close_queue, stream); }

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return know(stream) ?: SERVED(ompw_await, stream, true);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return know(stream) ?: SERVED(ompw_await, stream, false);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  (void)flags;
  return SUBMIT(stream, OMPW_AFTER, .event = event);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  REQUIRE_POINTER(function);
  return SUBMIT(stream, OMPW_CALLBACK, .callback = {function, data});
}

typedef struct callback {
  cudaStream_t stream;
  cudaStreamCallback_t function;
  void *data;
} callback;

static void call_back(void *argument) {
  callback *own = argument;
  own->function(own->stream, cudaSuccess, own->data);
  free(own);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags) {
  (void)flags;
  REQUIRE_POINTER(function);
  ompw_queue_facts facts;
  TRY(ompw_cuda_describe(stream, &facts));
  if (facts.is_recording)
    return ompw_cuda_error(cudaErrorStreamCaptureUnsupported,
                           "a graph cannot hold %s. Use cudaLaunchHostFunc.", __func__);
  callback *own = ompw_allocate(1, sizeof *own);
  *own = (callback){stream, function, data};
  return cudaLaunchHostFunc(stream, call_back, own);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  REQUIRE_POINTER(event);
  *event = OMPW_THE(ompw_new_event)(!(flags & cudaEventDisableTiming));
  return know(NULL); // the device starts now, and not between the event's marks
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return SUBMIT(stream, OMPW_MARK, .event = event);
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return SERVED(ompw_await_event, event, false); }

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return SERVED(ompw_await_event, event, true);
}

// It waits for events that CUDA would call not ready.
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  REQUIRE_POINTER(milliseconds);
  double seconds;
  TRY(SERVED(ompw_time_events, start, end, &seconds));
  *milliseconds = (float)(seconds * 1000);
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) { return SERVED(ompw_drop_event, event); }

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  (void)mode; // always the relaxed one
  return know(stream) ?: SERVED(ompw_begin_recording, stream);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  REQUIRE_POINTER(graph);
  return SERVED(ompw_end_recording, stream, (ompw_graph *)graph);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  REQUIRE_POINTER(status);
  ompw_queue_facts facts;
  TRY(ompw_cuda_describe(stream, &facts));
  *status = facts.is_recording ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *program, cudaGraph_t graph,
                                 unsigned long long flags) {
  (void)flags;
  REQUIRE_POINTER(program);
  return SERVED(ompw_share_graph, (ompw_graph)graph, program);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t program, cudaStream_t stream) {
  return SUBMIT(stream, OMPW_REPLAY, .graph = program);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t program) {
  return SERVED(ompw_drop_graph, program);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return cudaGraphExecDestroy((ompw_graph)graph); }
