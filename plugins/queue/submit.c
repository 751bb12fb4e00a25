// Adds work to a queue.
#include "engine.h"

#include <stdlib.h>

int ompw_put(ompw_stream *stream, const ompw_work *work, void *object) {
  int status = stream->engine->submit(stream, work, object);
  if (stream->recording)
    stream->recorded += work->kind != OMPW_MARK;
  else
    stream->submitted = ++stream->device->submissions;
  return status;
}

// CUDA's calls must see the results of the regions that have returned.
static int follow_regions(const ompw_stream *stream) {
  bool is_blocking = stream->kind == OMPW_DEFAULT || stream->kind == OMPW_BLOCKING ||
                     stream->kind == OMPW_PER_THREAD;
  return is_blocking ? ompw_await_regions(stream->device) : 0;
}

int ompw_submit(ompw_queue queue, ompw_work work) {
  ompw_stream *stream;
  int status = ompw_find_stream(queue, &stream) ?: follow_regions(stream);
  if (status)
    return status;
  switch (work.kind) {
  case OMPW_MARK:
    return ompw_put_mark(stream, &work);
  case OMPW_AFTER:
    return ompw_put_after(stream, &work);
  case OMPW_REPLAY:
    return ompw_put_replay(stream, &work);
  default:
    pthread_mutex_lock(&stream->lock);
    status = ompw_put(stream, &work, NULL);
    pthread_mutex_unlock(&stream->lock);
    return status;
  }
}

// Applies maps whose data is all present, and takes their references off again.
static int make_links(ompw_stream *stream, const ompw_launch *launch) {
  int status = stream->recording ? 0 : ompw_await_stream(stream, true);
  return status ?: ompw_begin_data(stream->device, launch->location, &launch->arguments)
                    ?: ompw_end_data(stream->device, launch->location, &launch->arguments);
}

// The caller holds the stream's lock, and this gives it up.
static int put_resolved(ompw_stream *stream, const ompw_launch *launch, ompw_launch *resolved,
                        bool is_plain) {
  bool in_chain = ompw_this_thread()->in_chain;
  bool shows_result =
      (is_plain || in_chain) && !stream->recording && ompw_reaches_host(&resolved->arguments);
  resolved->is_queued = stream->kind != OMPW_PRIVATE || in_chain;
  if (stream->recording)
    ompw_record_use(stream, launch, is_plain);
  else if (is_plain)
    stream->holds_regions = true;
  int status = ompw_put(stream, &(ompw_work){OMPW_KERNEL, .launch = resolved}, NULL);
  pthread_mutex_unlock(&stream->lock);
  return status ?: shows_result ? ompw_await_stream(stream, true) : 0;
}

// Sets `links` to what still keeps the region off the queue.
static int put_region(ompw_stream *stream, const ompw_launch *launch, bool is_plain,
                      const char **obstacle, ompw_link_state *links) {
  pthread_mutex_lock(&stream->lock);
  *links = OMPW_LINKED;
  if (stream->engine->takes && ompw_is_resolved(&launch->arguments)) {
    ompw_launch own = *launch;
    return put_resolved(stream, launch, &own, is_plain);
  }
  ompw_launch *resolved = ompw_resolve(stream->device, launch, &stream->uses, obstacle);
  if (resolved)
    *links = ompw_check_links(stream->device, &launch->arguments);
  if (!resolved || *links != OMPW_LINKED) {
    stream->uses.count *= stream->recording || stream->awaited != stream->submitted;
    pthread_mutex_unlock(&stream->lock);
    free(resolved);
    return 0;
  }
  int status = put_resolved(stream, launch, resolved, is_plain);
  if (stream->engine->takes)
    free(resolved);
  return status;
}

int ompw_enqueue(ompw_stream *stream, const ompw_launch *launch, bool is_plain,
                 const char **obstacle) {
  const ompw_engine *engine = stream->engine;
  *obstacle = launch->cooperative ? "is cooperative"
              : engine->takes && !engine->takes(stream->device, launch, false)
                  ? "only libomptarget can launch"
                  : NULL;
  if (*obstacle)
    return 0;
  ompw_link_state links;
  int status = follow_regions(stream) ?: put_region(stream, launch, is_plain, obstacle, &links);
  if (status || links == OMPW_LINKED)
    return status;
  if (!stream->recording || links == OMPW_UNLINKED)
    status = make_links(stream, launch) ?: put_region(stream, launch, is_plain, obstacle, &links);
  if (!status && links != OMPW_LINKED)
    *obstacle = "attaches a pointer anew";
  return status;
}
