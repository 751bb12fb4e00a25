// Queues, events and graphs by their handles. Both the library's own interface and CUDA's stand on
// these functions, which return a status (common/thread.h).
#ifndef OMPWARP_PLUGINS_QUEUE_H
#define OMPWARP_PLUGINS_QUEUE_H

#include "../common/internal.h"

// CUDA's default stream is null or the first of these. Both belong to the default device.
#define OMPW_LEGACY_QUEUE ((ompw_queue)1)
#define OMPW_THREAD_QUEUE ((ompw_queue)2)

typedef enum ompw_queue_kind {
  OMPW_INDEPENDENT, // an ompw_queue, or a non-blocking stream
  OMPW_BLOCKING,    // a stream that takes turns with the default one
  OMPW_DEFAULT,
  OMPW_PER_THREAD, // CUDA's stream for one host thread; it is blocking
  OMPW_PRIVATE,    // where one host thread's regions go if they have no queue
  OMPW_FOREIGN,    // a stream that other code has made with NVIDIA's driver
} ompw_queue_kind;

typedef struct ompw_work {
  enum {
    OMPW_KERNEL,
    OMPW_TRANSFER,
    OMPW_CALLBACK,
    OMPW_MARK,
    OMPW_AFTER,
    OMPW_REPLAY,
  } kind;
  bool holds_host; // a transfer that returns as cudaMemcpy does
  union {
    ompw_launch *launch; // from ompw_resolve; the engine frees it
    ompw_transfer transfer;
    struct {
      void (*function)(void *);
      void *argument;
    } callback;
    ompw_event event;
    ompw_graph graph;
  };
} ompw_work;

typedef struct ompw_queue_facts {
  ompw_device *device;
  ompw_queue_kind kind;
  int priority;
  bool is_recording;
} ompw_queue_facts;

// streams.c
int ompw_open_queue(int device, ompw_queue_kind kind, int priority, ompw_queue *queue);
// Waits for it first.
int ompw_close_queue(ompw_queue queue);
// With `adopts`, an unknown handle may be a foreign stream.
int ompw_describe_queue(ompw_queue queue, bool adopts, ompw_queue_facts *facts);

// submit.c
int ompw_submit(ompw_queue queue, ompw_work work);

// waits.c. Unless it `blocks`, a wait returns OMPW_NOT_READY instead.
int ompw_await(ompw_queue queue, bool blocks);
// For all of its queues but those that record, and with `tasks` for its target tasks in progress.
int ompw_await_device(ompw_device *device, bool tasks);
// For what the calling thread has launched while it was `in_chain`.
int ompw_await_chain(void);
// For all that a synchronous `construct` on the device must follow. The device may be null.
int ompw_settle(ompw_device *device, const char *construct);

// events.c
ompw_event ompw_new_event(bool is_timed);
int ompw_await_event(ompw_event event, bool blocks);
int ompw_time_events(ompw_event from, ompw_event to, double *seconds);
int ompw_drop_event(ompw_event event);

// graphs.c
int ompw_begin_recording(ompw_queue queue);
int ompw_end_recording(ompw_queue queue, ompw_graph *graph);
// Another handle of the same graph.
int ompw_share_graph(ompw_graph graph, ompw_graph *copy);
int ompw_drop_graph(ompw_graph graph);

#endif
