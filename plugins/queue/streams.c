// Opens, finds and closes the records of queues.
#include "engine.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

ompw_stream *_Atomic ompw_newest_stream;
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

static bool belongs_to_thread(ompw_queue_kind kind) {
  return kind == OMPW_PRIVATE || kind == OMPW_PER_THREAD;
}

static void close_stream(ompw_stream *stream) {
  pthread_mutex_lock(&opening);
  pthread_mutex_lock(&stream->lock);
  if (stream->handle)
    stream->engine->close(stream);
  stream->handle = NULL;
  pthread_mutex_unlock(&stream->lock);
  pthread_mutex_unlock(&opening);
}

// Their next owner takes them as they are, since the driver may be gone when a thread ends.
static void disown_streams(void *thread) {
  for (ompw_stream *stream = ompw_newest_stream; stream; stream = stream->older)
    if (stream->owner == thread)
      stream->owner = NULL;
}

static pthread_key_t owner_key;

static void finish_at_exit(void) { ompw_finish_queues(false); }

static void prepare_for_endings(void) {
  ompw_stay_loaded();
  pthread_key_create(&owner_key, disown_streams);
  atexit(finish_at_exit);
}

static ompw_stream *closed_stream(ompw_device *device) {
  for (ompw_stream *stream = ompw_newest_stream; stream; stream = stream->older)
    if (!stream->handle && stream->device == device && stream->engine == device->plugin->engine)
      return stream;
  ompw_stream *stream = ompw_allocate(1, sizeof *stream);
  stream->older = ompw_newest_stream;
  stream->device = device;
  stream->engine = device->plugin->engine;
  pthread_mutex_init(&stream->lock, NULL);
  return ompw_newest_stream = stream;
}

// The caller holds `opening`.
static int open_stream(ompw_device *device, ompw_queue_kind kind, int priority, ompw_queue handle,
                       ompw_stream **result) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, prepare_for_endings);
  ompw_stream *stream = *result = closed_stream(device);
  stream->kind = kind;
  stream->priority = priority;
  stream->owner = NULL;
  stream->uses = (ompw_uses){0};
  stream->awaited = stream->submitted;
  stream->holds_regions = false;
  int status = stream->engine->open(stream, &handle);
  if (!status)
    stream->handle = handle;
  device->has_default_stream |= !status && kind != OMPW_INDEPENDENT && kind != OMPW_PRIVATE;
  return status;
}

static int require_device(int number, ompw_device **device) {
  *device = ompw_find_device(number);
  if (*device)
    return 0;
  int count = ompw_device_count();
  return count ? ompw_refuse(OMPW_INVALID_DEVICE,
                             "there is no device %d. The devices are 0 to %d, and the host has no "
                             "queues.",
                             number, count - 1)
               : ompw_refuse(OMPW_NO_DEVICE, "there is no device. Without a GPU, build for the CPU "
                                             "device: ompwarp-cc --offload=cpu.");
}

int ompw_open_queue(int number, ompw_queue_kind kind, int priority, ompw_queue *queue) {
  ompw_device *device;
  int status = require_device(number, &device);
  if (status)
    return status;
  ompw_stream *stream;
  pthread_mutex_lock(&opening);
  status = open_stream(device, kind, priority, NULL, &stream);
  *queue = stream->handle;
  pthread_mutex_unlock(&opening);
  return status;
}

static ompw_stream *owned_by(const ompw_host_thread *owner, const ompw_device *device,
                             ompw_queue_kind kind) {
  OMPW_FOR_STREAMS(stream, device) {
    if (stream->kind == kind && stream->owner == owner)
      return stream;
  }
  return NULL;
}

int ompw_own_stream(ompw_device *device, ompw_queue_kind kind, ompw_stream **result) {
  ompw_host_thread *owner = belongs_to_thread(kind) ? ompw_this_thread() : NULL;
  *result = owned_by(owner, device, kind);
  if (*result)
    return 0;
  ompw_queue name = kind == OMPW_DEFAULT      ? OMPW_LEGACY_QUEUE
                    : kind == OMPW_PER_THREAD ? OMPW_THREAD_QUEUE
                                              : NULL;
  pthread_mutex_lock(&opening);
  int status =
      (*result = owned_by(NULL, device, kind)) ? 0 : open_stream(device, kind, 0, name, result);
  (*result)->owner = owner;
  pthread_mutex_unlock(&opening);
  if (owner)
    pthread_setspecific(owner_key, owner);
  return status;
}

static bool is_named_by_cuda(ompw_queue queue) {
  return (uintptr_t)queue <= (uintptr_t)OMPW_THREAD_QUEUE;
}

int ompw_find_stream(ompw_queue queue, ompw_stream **result) {
  if (is_named_by_cuda(queue)) {
    ompw_device *device;
    return require_device(omp_get_default_device(), &device)
               ?: ompw_own_stream(
                      device, queue == OMPW_THREAD_QUEUE ? OMPW_PER_THREAD : OMPW_DEFAULT, result);
  }
  for (ompw_stream *stream = ompw_newest_stream; stream; stream = stream->older)
    if (stream->handle == queue && stream->kind != OMPW_PRIVATE) {
      *result = stream;
      return 0;
    }
  return ompw_refuse(OMPW_INVALID_HANDLE, "this queue has been destroyed, or was never made.");
}

ompw_stream *ompw_stream_in_use(const ompw_device *device) {
  ompw_queue queue = ompw_this_thread()->queue;
  ompw_stream *stream;
  return queue && !ompw_find_stream(queue, &stream) && stream->device == device ? stream : NULL;
}

int ompw_adopt_stream(ompw_queue queue, ompw_stream **stream) {
  int status = ompw_find_stream(queue, stream);
  ompw_device *device = ompw_find_device(omp_get_default_device());
  if (status != OMPW_INVALID_HANDLE || !device)
    return status;
  pthread_mutex_lock(&opening);
  if (!ompw_find_stream(queue, stream) || !open_stream(device, OMPW_FOREIGN, 0, queue, stream))
    status = 0;
  pthread_mutex_unlock(&opening);
  return status;
}

int ompw_describe_queue(ompw_queue queue, bool adopts, ompw_queue_facts *facts) {
  ompw_stream *stream;
  int status = adopts ? ompw_adopt_stream(queue, &stream) : ompw_find_stream(queue, &stream);
  if (!status)
    *facts = (ompw_queue_facts){stream->device, stream->kind, stream->priority, stream->recording};
  return status;
}

int ompw_close_queue(ompw_queue queue) {
  ompw_stream *stream;
  int status = is_named_by_cuda(queue)
                   ? ompw_refuse(OMPW_INVALID_HANDLE, "a default stream cannot be destroyed.")
                   : ompw_find_stream(queue, &stream);
  if (status)
    return status;
  if (stream->recording)
    return ompw_refuse(OMPW_ILLEGAL_STATE, "this queue is recording. End its graph first.");
  status = ompw_await_stream(stream, true);
  close_stream(stream);
  return status;
}

// A kernel on the CPU device can call exit(), and its queue would wait for that kernel.
bool ompw_finish_queues(bool closes) {
  bool is_sound = true;
  for (ompw_stream *stream = ompw_newest_stream; stream && !ompw_this_thread()->in_region;
       stream = stream->older) {
    bool has_work = stream->handle && !stream->recording && stream->awaited != stream->submitted;
    bool is_news = !stream->device->failure && stream->kind != OMPW_PRIVATE;
    if (has_work && is_news && ompw_await_stream(stream, true))
      ompw_fail("at the program's end: %s", ompw_this_thread()->problem);
    is_sound &= !stream->device->failure;
    if (closes)
      close_stream(stream);
  }
  return is_sound;
}
