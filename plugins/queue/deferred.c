// The queues of AMD GPUs and of the CPU device: lanes whose steps call libomptarget.
#include "../check/check.h"
#include "engine.h"
#include "lanes.h"

#include <omp.h>
#include <stdlib.h>

// One marking of an event.
typedef struct moment {
  _Atomic unsigned holders;
  ompw_position position;
  double time;
} moment;

typedef struct item {
  ompw_step step;
  ompw_device *device;
  ompw_work work;
  void *object; // a moment, or a recording
} item;

// The work of a graph, in the order in which it was given.
typedef struct script {
  ompw_work *works;
  size_t count;
} script;

static void release_moment(moment *known) {
  if (known && !--known->holders)
    free(known);
}

static void launch_kernel(ompw_device *device, const ompw_launch *resolved) {
  ompw_launch *launch = ompw_copy_launch(resolved); // libomptarget's callers change it
  if (ompw_execute(device, launch) != 0)
    ompw_fail("%s could not run on device %d. Build it with --offload=%s.",
              ompw_name_kernel(launch->name, launch->site), device->number,
              device->properties.architecture);
  free(launch);
}

static void perform(ompw_device *device, const ompw_work *work) {
  if (work->kind == OMPW_KERNEL)
    launch_kernel(device, work->launch);
  if (work->kind == OMPW_CALLBACK) {
    ompw_check_call_back();
    work->callback.function(work->callback.argument);
  }
  if (work->kind != OMPW_TRANSFER)
    return;
  ompw_transfer row = work->transfer;
  for (size_t left = row.width ? row.rows : 0; left > 0; left--) {
    device->plugin->transfer(device, &row);
    row.to = (char *)row.to + row.to_pitch;
    row.from = row.from ? (const char *)row.from + row.from_pitch : NULL;
  }
}

static void discard(const ompw_work *work) {
  if (work->kind == OMPW_KERNEL)
    free(work->launch);
}

static void run_item(ompw_step *step) {
  item *own = (item *)step;
  perform(own->device, &own->work);
  discard(&own->work);
  if (own->work.kind == OMPW_MARK) {
    ((moment *)own->object)->time = omp_get_wtime();
    release_moment(own->object);
  } else if (own->work.kind == OMPW_REPLAY) {
    const script *all = ((ompw_recording *)own->object)->state;
    for (size_t i = 0; i < all->count; i++)
      perform(own->device, &all->works[i]);
    ompw_release_recording(own->object);
  }
  free(own);
}

static ompw_position add(ompw_stream *stream, ompw_work work, void *object, ompw_position after) {
  item *added = ompw_allocate(1, sizeof *added);
  *added = (item){{.after = after, .run = run_item}, stream->device, work, object};
  return ompw_add_step(stream->state, &added->step);
}

static bool take_turns(ompw_queue_kind first, ompw_queue_kind second) {
  return first == OMPW_DEFAULT && (second == OMPW_BLOCKING || second == OMPW_PER_THREAD);
}

// CUDA's default stream follows the earlier work of blocking streams, and they follow its.
static void follow_others(ompw_stream *stream) {
  OMPW_FOR_STREAMS(other, stream->device) {
    if (!take_turns(stream->kind, other->kind) && !take_turns(other->kind, stream->kind))
      continue;
    ompw_position end = ompw_end_of(other->state);
    if (!ompw_is_reached(end) || ompw_check_is_unseen(end))
      add(stream, (ompw_work){.kind = OMPW_AFTER}, NULL, end);
  }
}

static void record(ompw_recording *recording, const ompw_work *work) {
  script *all = recording->state;
  pthread_mutex_lock(&recording->lock);
  all->works = ompw_grow(all->works, all->count, sizeof *work);
  all->works[all->count++] = *work;
  pthread_mutex_unlock(&recording->lock);
}

static int submit(ompw_stream *stream, const ompw_work *work, void *object) {
  if (stream->recording) {
    record(stream->recording, work);
    return 0;
  }
  follow_others(stream);
  ompw_mark *mark = object;
  if (work->kind == OMPW_AFTER) {
    add(stream, *work, NULL, ((moment *)mark->state)->position);
  } else if (work->kind == OMPW_MARK) {
    release_moment(mark->state);
    moment *now = mark->state = ompw_allocate(1, sizeof *now);
    now->holders = 2;
    now->position = add(stream, *work, now, (ompw_position){0});
  } else {
    if (work->kind == OMPW_REPLAY)
      ((ompw_recording *)object)->holders++;
    ompw_position end = add(stream, *work, object, (ompw_position){0});
    if (work->holds_host)
      ompw_reach(end, true);
  }
  return 0;
}

static int open_lane(ompw_stream *stream, ompw_queue *handle) {
  static uintptr_t last_handle = 0x100; // the caller opens one at a time
  if (stream->kind == OMPW_FOREIGN)
    return OMPW_INVALID_HANDLE;
  stream->state =
      stream->state ?: ompw_new_lane(stream->device->properties.target == OMPW_TARGET_CPU);
  *handle = *handle ?: (ompw_queue)++last_handle;
  return 0;
}

static void close_lane(ompw_stream *stream) { (void)stream; }

static int await(ompw_stream *stream, bool blocks) {
  if (stream->kind == OMPW_DEFAULT)
    follow_others(stream);
  return ompw_reach(ompw_end_of(stream->state), blocks) ? 0 : OMPW_NOT_READY;
}

static int await_mark(const ompw_mark *mark, bool blocks) {
  return ompw_reach(((moment *)mark->state)->position, blocks) ? 0 : OMPW_NOT_READY;
}

static int time_marks(const ompw_mark *from, const ompw_mark *to, double *seconds) {
  *seconds = ((moment *)to->state)->time - ((moment *)from->state)->time;
  return 0;
}

static void drop_mark(ompw_mark *mark) {
  release_moment(mark->state);
  mark->state = NULL;
}

static int begin_recording(ompw_stream *stream, ompw_recording *recording) {
  (void)stream;
  recording->state = ompw_allocate(1, sizeof(script));
  return 0;
}

static int end_recording(ompw_stream *stream, ompw_recording *recording) {
  (void)stream, (void)recording;
  return 0;
}

static void drop_recording(ompw_recording *recording) {
  script *all = recording->state;
  for (size_t i = 0; i < all->count; i++)
    discard(&all->works[i]);
  free(all->works);
  free(all);
}

const ompw_engine ompw_deferred_engine = {
    .open = open_lane,
    .close = close_lane,
    .submit = submit,
    .await = await,
    .await_mark = await_mark,
    .time_marks = time_marks,
    .drop_mark = drop_mark,
    .begin_recording = begin_recording,
    .end_recording = end_recording,
    .drop_recording = drop_recording,
};
