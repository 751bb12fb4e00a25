// Graphs: what a queue was given while it recorded.
#include "engine.h"

#include <stdlib.h>

static int refuse_spoilt(void) {
  return ompw_refuse(OMPW_RECORDING_SPOILT, "an earlier error has spoilt this graph.");
}

int ompw_cannot_record(ompw_stream *stream, const char *what, const char *cure) {
  stream->recording->is_spoilt = true;
  return ompw_refuse(OMPW_CANNOT_RECORD, "a graph cannot hold %s. %s", what, cure);
}

int ompw_begin_recording(ompw_queue queue) {
  static _Atomic unsigned long count;
  ompw_stream *stream;
  int status = ompw_find_stream(queue, &stream);
  if (status)
    return status;
  if (stream->recording)
    return ompw_refuse(OMPW_ILLEGAL_STATE,
                       "this queue is recording already. End that graph first.");
  if (stream->kind == OMPW_DEFAULT)
    return ompw_refuse(OMPW_CANNOT_RECORD, "the default stream cannot record. Create another.");
  // Nobody can wait for the queue while it records.
  status = ompw_await_stream(stream, true) ?: ompw_await_regions(stream->device);
  if (status)
    return status;

  ompw_recording *recording = ompw_allocate(1, sizeof *recording);
  *recording = (ompw_recording){.holders = 1,
                                .number = ++count,
                                .device = stream->device,
                                .origin = stream,
                                .checked_at = ompw_unmappings};
  pthread_mutex_init(&recording->lock, NULL);
  pthread_mutex_lock(&stream->lock);
  status = stream->engine->begin_recording(stream, recording);
  stream->recording = status ? NULL : recording;
  pthread_mutex_unlock(&stream->lock);
  if (status)
    ompw_release_recording(recording);
  return status;
}

static void record_range(ompw_recording *recording, ompw_range range) {
  for (size_t i = 0; i < recording->range_count; i++)
    if (recording->ranges[i].host == range.host && recording->ranges[i].size == range.size)
      return;
  if (ompw_locate(recording->device, &range) != OMPW_STEADY)
    return;
  recording->ranges = ompw_grow(recording->ranges, recording->range_count, sizeof range);
  recording->ranges[recording->range_count++] = range;
}

void ompw_record_use(ompw_stream *stream, const ompw_launch *launch, bool is_plain) {
  ompw_recording *recording = stream->recording;
  pthread_mutex_lock(&recording->lock);
  recording->holds_regions |= is_plain;
  for (unsigned i = 0; i < launch->arguments.count; i++) {
    int64_t type = launch->arguments.types[i];
    if (ompw_is_mapped(type) || type & OMPW_OFFLOAD_TYPE_POINTEE)
      record_range(recording, ompw_range_of(&launch->arguments, i));
  }
  size_t known = 0;
  while (known < recording->kernel_count && recording->kernels[known].kernel != launch->kernel)
    known++;
  if (known == recording->kernel_count) {
    recording->kernels = ompw_grow(recording->kernels, known, sizeof *recording->kernels);
    recording->kernels[recording->kernel_count++] =
        (ompw_kernel_use){launch->kernel, launch->name, launch->site};
  }
  pthread_mutex_unlock(&recording->lock);
}

int ompw_end_recording(ompw_queue queue, ompw_graph *graph) {
  *graph = NULL;
  ompw_stream *stream;
  int status = ompw_find_stream(queue, &stream);
  if (status)
    return status;
  ompw_recording *recording = stream->recording;
  if (!recording)
    return ompw_refuse(OMPW_ILLEGAL_STATE, "this queue is not recording. Begin a graph first.");
  if (recording->origin != stream)
    return ompw_refuse(OMPW_RECORDING_UNMATCHED,
                       "another queue began this graph, and must end it.");

  status = stream->engine->end_recording(stream, recording);
  OMPW_FOR_STREAMS(each, stream->device) {
    pthread_mutex_lock(&each->lock);
    if (each->recording == recording) {
      if (each != stream && each->followed != each->recorded)
        status = ompw_refuse(OMPW_RECORDING_UNJOINED,
                             "another queue has joined this graph, and nothing follows its last "
                             "work. Mark that queue, and pass the event to ompw_queue_after.");
      each->recording = NULL;
      each->uses = (ompw_uses){0};
    }
    pthread_mutex_unlock(&each->lock);
  }
  status = recording->is_spoilt ? refuse_spoilt() : status;
  if (status)
    ompw_release_recording(recording);
  else
    *graph = ompw_make_handle(OMPW_GRAPH_HANDLE, recording);
  return status;
}

static int check_in_place(ompw_recording *recording) {
  for (size_t i = 0; i < recording->kernel_count; i++)
    if (!*recording->kernels[i].kernel->library)
      return ompw_refuse(OMPW_ILLEGAL_STATE,
                         "this graph has a kernel of a library that has been unloaded.");
  unsigned long unmappings = ompw_unmappings;
  for (size_t i = 0; recording->checked_at != unmappings && i < recording->range_count; i++) {
    ompw_range now = recording->ranges[i];
    if (ompw_locate(recording->device, &now) != OMPW_STEADY ||
        now.device != recording->ranges[i].device)
      return ompw_refuse(OMPW_ILLEGAL_STATE,
                         "this graph uses the data at %p, which has been unmapped since. Keep it "
                         "mapped, or record the graph again.",
                         (const void *)now.host);
  }
  recording->checked_at = unmappings;
  return 0;
}

int ompw_put_replay(ompw_stream *stream, const ompw_work *work) {
  ompw_recording *recording;
  int status = ompw_open_handle(OMPW_GRAPH_HANDLE, work->graph, false, &recording);
  if (status)
    return status;
  if (recording->device != stream->device)
    return ompw_refuse(OMPW_INVALID_VALUE,
                       "this graph was recorded on device %d, and the queue is one of device %d. "
                       "Record it on each device.",
                       recording->device->number, stream->device->number);
  if (stream->recording)
    return ompw_cannot_record(stream, "the run of another graph", "Record that work again.");
  pthread_mutex_lock(&stream->lock);
  status = check_in_place(recording);
  if (!status) {
    stream->uses.has_others |= recording->range_count != 0;
    stream->holds_regions |= recording->holds_regions;
    status = ompw_put(stream, work, recording);
  }
  pthread_mutex_unlock(&stream->lock);
  return status;
}

void ompw_release_recording(ompw_recording *recording) {
  if (--recording->holders)
    return;
  recording->device->plugin->engine->drop_recording(recording);
  free(recording->kernels);
  free(recording->ranges);
  free(recording);
}

int ompw_share_graph(ompw_graph graph, ompw_graph *copy) {
  ompw_recording *recording;
  int status = ompw_open_handle(OMPW_GRAPH_HANDLE, graph, false, &recording);
  if (!status) {
    recording->holders++;
    *copy = ompw_make_handle(OMPW_GRAPH_HANDLE, recording);
  }
  return status;
}

int ompw_drop_graph(ompw_graph graph) {
  ompw_recording *recording;
  int status = ompw_open_handle(OMPW_GRAPH_HANDLE, graph, true, &recording);
  if (!status)
    ompw_release_recording(recording);
  return status;
}
