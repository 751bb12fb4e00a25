// The records behind the handles, and what a kind of device supplies to run them.
#ifndef OMPWARP_PLUGINS_ENGINE_H
#define OMPWARP_PLUGINS_ENGINE_H

#include "../maps/maps.h"
#include "queue.h"

#include <pthread.h>

// A kernel as the program knows it, for messages.
typedef struct ompw_kernel_use {
  const ompw_kernel *kernel;
  const char *name;
  ompw_site site;
} ompw_kernel_use;

// A graph.
typedef struct ompw_recording {
  _Atomic unsigned holders;
  unsigned long number; // no two have the same
  ompw_device *device;
  struct ompw_stream *origin;
  pthread_mutex_t lock; // for the lists below, as several queues may record into it
  bool holds_regions, is_spoilt;
  ompw_kernel_use *kernels;
  ompw_range *ranges; // the mapped data that they use
  size_t kernel_count, range_count;
  _Atomic unsigned long checked_at; // the count of unmappings at which those were last in place
  void *state;                      // the engine's
} ompw_recording;

// A queue. Records are never freed: one that is closed waits for its device's next queue.
typedef struct ompw_stream {
  struct ompw_stream *older;
  _Atomic ompw_queue handle; // null while it is closed
  ompw_device *device;
  const struct ompw_engine *engine;
  _Atomic ompw_queue_kind kind;
  int priority;
  const ompw_host_thread *_Atomic owner;    // of the kinds that belong to a thread
  pthread_mutex_t lock;                     // held while work is added
  _Atomic unsigned long submitted, awaited; // the device's `submissions` at those times
  _Atomic bool holds_regions;               // plain ones, for which nobody has waited
  ompw_recording *_Atomic recording;
  unsigned long recorded,
      followed; // its work in that graph, and how much of it another queue follows
  ompw_uses uses;
  void *state; // the engine's, which stays with the record
} ompw_stream;

// An event.
typedef struct ompw_mark {
  bool is_timed;
  ompw_device *device;     // of the queue that it was last put on, or null
  unsigned long recording; // the number of the graph that this queue was recording, or 0
  ompw_stream *stream;     // that queue, and its `recorded` at the time
  unsigned long recorded;
  void *state; // the engine's
} ompw_mark;

typedef struct ompw_engine {
  // Sets `handle`, which for a foreign stream and those that CUDA names already has its value.
  int (*open)(ompw_stream *stream, ompw_queue *handle);
  void (*close)(ompw_stream *stream);
  // Optional. Whether a kernel can go on a queue at all, and whether a region that is waited for
  // should take that way too. Such an engine has done with a launch when `submit` returns; any
  // other frees it.
  bool (*takes)(const ompw_device *device, const ompw_launch *launch, bool is_awaited);
  // `object` is the record of the work's event or graph. The caller holds the stream's lock.
  int (*submit)(ompw_stream *stream, const ompw_work *work, void *object);
  int (*await)(ompw_stream *stream, bool blocks);
  // Optional. For all streams at once, those of other libraries too.
  int (*await_all)(ompw_device *device);

  int (*await_mark)(const ompw_mark *mark, bool blocks);
  int (*time_marks)(const ompw_mark *from, const ompw_mark *to, double *seconds);
  void (*drop_mark)(ompw_mark *mark);

  int (*begin_recording)(ompw_stream *stream, ompw_recording *recording);
  int (*end_recording)(ompw_stream *stream, ompw_recording *recording);
  void (*drop_recording)(ompw_recording *recording);
} ompw_engine;

// deferred.c: keeps the work on the host, and hands it to libomptarget one piece at a time.
extern const ompw_engine ompw_deferred_engine;

// streams.c
extern ompw_stream *_Atomic ompw_newest_stream;
#define OMPW_FOR_STREAMS(stream, of_device)                                      \
  for (ompw_stream *stream = ompw_newest_stream; stream; stream = stream->older) \
    if (stream->handle && stream->device == (of_device))
int ompw_find_stream(ompw_queue queue, ompw_stream **stream);
// The same, but an unknown handle may be a foreign stream.
int ompw_adopt_stream(ompw_queue queue, ompw_stream **stream);
// The one of this kind, which is OMPW_DEFAULT or belongs to the calling thread.
int ompw_own_stream(ompw_device *device, ompw_queue_kind kind, ompw_stream **stream);
// The queue of ompw_use_queue, if the thread has one that is open and of this device.
ompw_stream *ompw_stream_in_use(const ompw_device *device);
// Waits for all queues, and `closes` them if libomptarget is about to close the devices. Returns
// whether no kernel has left a device unusable.
bool ompw_finish_queues(bool closes);

// submit.c. Puts a region on a queue. If it needs libomptarget, `obstacle` says why instead.
int ompw_enqueue(ompw_stream *stream, const ompw_launch *launch, bool is_plain,
                 const char **obstacle);

// waits.c
int ompw_await_stream(ompw_stream *stream, bool blocks);
// For the plain regions that are on independent queues.
int ompw_await_regions(ompw_device *device);
// What ompw_settle does, less what a kernel on the thread's private stream follows anyway.
int ompw_settle_before_private(ompw_device *device);
// For the work of any queue that uses this mapped data.
int ompw_await_users(ompw_device *device, const ompw_claim *claim);

// handles.c: numbers that stand for events and graphs, and are not used twice.
typedef enum ompw_handle_kind { OMPW_EVENT_HANDLE = 1, OMPW_GRAPH_HANDLE } ompw_handle_kind;
void *ompw_make_handle(ompw_handle_kind kind, void *object);
// With `drops`, the handle is gone afterwards.
int ompw_open_handle(ompw_handle_kind kind, const void *handle, bool drops, void *object);

// events.c: these take and release the stream's lock.
int ompw_put_mark(ompw_stream *stream, const ompw_work *work);
int ompw_put_after(ompw_stream *stream, const ompw_work *work);
// submit.c: adds work to a stream whose lock the caller holds.
int ompw_put(ompw_stream *stream, const ompw_work *work, void *object);

// graphs.c
int ompw_put_replay(ompw_stream *stream, const ompw_work *work);
void ompw_record_use(ompw_stream *stream, const ompw_launch *launch, bool is_plain);
void ompw_release_recording(ompw_recording *recording);
// Refuses something that a recording queue was asked for, and spoils its graph.
int ompw_cannot_record(ompw_stream *stream, const char *what, const char *cure);

#endif
