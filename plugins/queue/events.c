// Events: places on a queue that the host and other queues can wait for.
#include "engine.h"

#include <stdlib.h>

static int find_mark(ompw_event event, ompw_mark **mark) {
  return ompw_open_handle(OMPW_EVENT_HANDLE, event, false, mark);
}

static const ompw_engine *engine_of(const ompw_mark *mark) { return mark->device->plugin->engine; }

ompw_event ompw_new_event(bool is_timed) {
  ompw_mark *mark = ompw_allocate(1, sizeof *mark);
  mark->is_timed = is_timed;
  return ompw_make_handle(OMPW_EVENT_HANDLE, mark);
}

int ompw_drop_event(ompw_event event) {
  ompw_mark *mark;
  int status = ompw_open_handle(OMPW_EVENT_HANDLE, event, true, &mark);
  if (status)
    return status;
  if (mark->device)
    engine_of(mark)->drop_mark(mark);
  free(mark);
  return 0;
}

int ompw_put_mark(ompw_stream *stream, const ompw_work *work) {
  ompw_mark *mark;
  int status = find_mark(work->event, &mark);
  if (status)
    return status;
  if (mark->device && mark->device != stream->device)
    engine_of(mark)->drop_mark(mark);
  pthread_mutex_lock(&stream->lock);
  mark->device = stream->device;
  mark->recording = stream->recording ? stream->recording->number : 0;
  mark->stream = stream;
  mark->recorded = stream->recorded;
  status = ompw_put(stream, work, mark);
  pthread_mutex_unlock(&stream->lock);
  return status;
}

static int refuse_recorded(void) {
  return ompw_refuse(OMPW_RECORDED_EVENT,
                     "this event was marked while its queue recorded a graph, so it only orders "
                     "that graph's work. Mark another after ompw_graph_run.");
}

static int await_mark(const ompw_mark *mark, bool blocks) {
  if (!mark->device)
    return 0;
  if (mark->recording)
    return refuse_recorded();
  mark->device->regions_begun++;
  int status = engine_of(mark)->await_mark(mark, blocks);
  mark->device->regions_ended++;
  return status;
}

static ompw_recording *open_recording(const ompw_mark *mark) {
  OMPW_FOR_STREAMS(stream, mark->device) {
    ompw_recording *recording = stream->recording;
    if (recording && recording->number == mark->recording)
      return recording;
  }
  return NULL;
}

int ompw_put_after(ompw_stream *stream, const ompw_work *work) {
  ompw_mark *mark;
  int status = find_mark(work->event, &mark);
  if (status || !mark->device)
    return status;
  ompw_recording *joined = mark->recording ? open_recording(mark) : NULL;
  if (stream->recording && stream->recording != joined)
    return ompw_cannot_record(stream, "a wait for an event from outside the graph",
                              "Wait for it before ompw_graph_begin, or before each run.");
  if (mark->recording && (!joined || joined->device != stream->device))
    return refuse_recorded();
  if (engine_of(mark) != stream->engine)
    return await_mark(mark, true);
  // A queue that follows a graph's event records into that graph, until it ends.
  status = joined && !stream->recording ? ompw_await_stream(stream, true) : 0;
  if (status)
    return status;
  pthread_mutex_lock(&stream->lock);
  bool joins = stream->recording != joined;
  stream->recording = joined;
  status = ompw_put(stream, work, mark);
  if (joins)
    stream->followed = stream->recorded;
  if (joined && mark->stream != stream && mark->recorded > mark->stream->followed)
    mark->stream->followed = mark->recorded;
  pthread_mutex_unlock(&stream->lock);
  return status;
}

int ompw_await_event(ompw_event event, bool blocks) {
  ompw_mark *mark;
  return find_mark(event, &mark) ?: await_mark(mark, blocks);
}

int ompw_time_events(ompw_event from, ompw_event to, double *seconds) {
  ompw_mark *first, *last;
  int status = find_mark(from, &first) ?: find_mark(to, &last);
  if (status)
    return status;
  if (!first->device || !last->device || !first->is_timed || !last->is_timed)
    return ompw_refuse(OMPW_INVALID_HANDLE, "one of these events has no time: it was never "
                                            "recorded, or was made with cudaEventDisableTiming.");
  if (first->device != last->device)
    return ompw_refuse(OMPW_INVALID_HANDLE,
                       "these events are of devices %d and %d, which share no clock.",
                       first->device->number, last->device->number);
  return await_mark(first, true) ?: await_mark(last, true)
                                 ?: engine_of(first)->time_marks(first, last, seconds);
}
