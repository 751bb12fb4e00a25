// The waits for queues: those that a program asks for, and those that keep its plain regions right.
#include "engine.h"

static bool is_busy(const ompw_stream *stream) { return stream->awaited != stream->submitted; }

// The work up to this submission has ended.
static void note_end(ompw_stream *stream, unsigned long submission) {
  pthread_mutex_lock(&stream->lock);
  if (stream->submitted <= submission && !stream->recording) {
    stream->awaited = stream->submitted;
    stream->holds_regions = false;
    stream->uses.count = 0;
    stream->uses.has_others = false;
  }
  pthread_mutex_unlock(&stream->lock);
}

int ompw_await_stream(ompw_stream *stream, bool blocks) {
  if (stream->recording)
    return ompw_cannot_record(stream, "a wait for its own queue", "End the graph first.");
  unsigned long submitted = stream->submitted;
  stream->device->regions_begun++;
  int status = stream->engine->await(stream, blocks);
  stream->device->regions_ended++;
  if (status != OMPW_NOT_READY)
    note_end(stream, submitted);
  return status;
}

static int await_at_once(ompw_device *device) {
  unsigned long submissions = device->submissions;
  device->regions_begun++;
  int status = device->plugin->engine->await_all(device);
  device->regions_ended++;
  OMPW_FOR_STREAMS(stream, device) { note_end(stream, submissions); }
  return status;
}

static bool is_any_recording(const ompw_device *device) {
  OMPW_FOR_STREAMS(stream, device) {
    if (stream->recording)
      return true;
  }
  return false;
}

int ompw_await(ompw_queue queue, bool blocks) {
  ompw_stream *stream;
  return ompw_find_stream(queue, &stream) ?: ompw_await_stream(stream, blocks);
}

// Another thread may have closed it meanwhile, or begun a graph, after a wait of its own.
static int await_other(ompw_stream *stream) {
  return stream->recording ? 0 : ompw_await_stream(stream, true);
}

// Other code can put work on a native stream, so one that seems idle is asked too.
int ompw_await_device(ompw_device *device, bool tasks) {
  if (tasks && device->plugin->engine->await_all && !is_any_recording(device))
    return await_at_once(device);
  int status = 0;
  OMPW_FOR_STREAMS(stream, device) {
    bool is_wanted = stream->kind == OMPW_PRIVATE   ? tasks && is_busy(stream)
                     : stream->kind == OMPW_FOREIGN ? is_busy(stream)
                                                    : true;
    status = status ?: is_wanted ? await_other(stream) : 0;
  }
  return status;
}

int ompw_await_chain(void) {
  const ompw_host_thread *self = ompw_this_thread();
  int status = 0;
  for (ompw_stream *stream = ompw_newest_stream; stream && !status; stream = stream->older)
    if (stream->owner == self && stream->kind == OMPW_PRIVATE && is_busy(stream))
      status = ompw_await_stream(stream, true);
  return status;
}

int ompw_await_regions(ompw_device *device) {
  int status = 0;
  OMPW_FOR_STREAMS(stream, device) {
    if (!status && stream->holds_regions &&
        (stream->kind == OMPW_INDEPENDENT || stream->kind == OMPW_FOREIGN))
      status = await_other(stream);
  }
  return status;
}

// CUDA forbids the default stream while a blocking one records.
static int await_default(ompw_device *device) {
  OMPW_FOR_STREAMS(stream, device) {
    if (stream->recording && stream->kind != OMPW_INDEPENDENT)
      return 0;
  }
  ompw_stream *stream;
  return ompw_own_stream(device, OMPW_DEFAULT, &stream) ?: ompw_await_stream(stream, true);
}

int ompw_settle_before_private(ompw_device *device) {
  int status = 0;
  OMPW_FOR_STREAMS(stream, device) {
    bool is_blocking = stream->kind == OMPW_BLOCKING || stream->kind == OMPW_PER_THREAD;
    if (!status && (stream->holds_regions || (is_blocking && is_busy(stream))))
      status = await_other(stream);
  }
  return status;
}

int ompw_settle(ompw_device *device, const char *construct) {
  if (!device || ompw_this_thread()->in_region)
    return 0;
  ompw_stream *own = ompw_stream_in_use(device);
  if (own && own->recording)
    return ompw_cannot_record(
        own, construct,
        "Put it before ompw_graph_begin or after ompw_graph_end; ompw_copy_on "
        "can be recorded.");
  return (own ? ompw_await_stream(own, true) : 0)
             ?: ompw_settle_before_private(device)
             ?: (ompw_this_thread()->in_chain ? ompw_await_chain() : 0)
             ?: device->has_default_stream ? await_default(device) : 0;
}

static bool uses_any(const ompw_uses *uses, const ompw_claim *claim) {
  for (size_t i = 0; i < claim->count; i++)
    for (unsigned j = 0; j < uses->count; j++)
      if (ompw_overlap(claim->ranges[i], uses->ranges[j]))
        return true;
  return uses->has_others;
}

int ompw_await_users(ompw_device *device, const ompw_claim *claim) {
  int status = 0;
  OMPW_FOR_STREAMS(stream, device) {
    pthread_mutex_lock(&stream->lock);
    bool is_user = uses_any(&stream->uses, claim);
    // What it has looked up must not serve again, and later work cannot find the claimed data.
    stream->uses.has_others |= is_user;
    stream->uses.count *= !is_user;
    pthread_mutex_unlock(&stream->lock);
    status = status ?: is_user ? await_other(stream) : 0;
  }
  return status;
}
