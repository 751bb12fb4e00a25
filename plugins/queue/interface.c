// <ompwarp/queue.h>.
#include "../common/runtime.h"

#define INSIST(function, ...) ompw_insist(OMPW_THE(function)(__VA_ARGS__), __func__)

// To the functions behind these, null is CUDA's default stream.
static ompw_queue named(ompw_queue queue, const char *call) {
  if (!queue)
    ompw_fail("%s: the queue is null. Make one with ompw_queue_create.", call);
  return queue;
}
#define SUBMIT(queue, ...) INSIST(ompw_submit, named(queue, __func__), (ompw_work){__VA_ARGS__})

ompw_queue ompw_queue_create(int device) {
  ompw_queue queue;
  INSIST(ompw_open_queue, device, OMPW_INDEPENDENT, 0, &queue);
  return queue;
}

void ompw_queue_wait(ompw_queue queue) { INSIST(ompw_await, named(queue, __func__), true); }

void ompw_queue_destroy(ompw_queue queue) { INSIST(ompw_close_queue, named(queue, __func__)); }

void *ompw_queue_native(ompw_queue queue) {
  INSIST(ompw_describe_queue, named(queue, __func__), false, &(ompw_queue_facts){0});
  return queue;
}

void ompw_copy_on(ompw_queue queue, void *to, const void *from, size_t bytes) {
  if (bytes && (!to || !from))
    ompw_fail("%s: the %s of %zu bytes is null.", __func__, to ? "source" : "target", bytes);
  SUBMIT(queue, OMPW_TRANSFER, .transfer = {.to = to, .from = from, .width = bytes, .rows = 1});
}

void ompw_fill_on(ompw_queue queue, void *to, int byte, size_t bytes) {
  if (bytes && !to)
    ompw_fail("%s: the target of %zu bytes is null.", __func__, bytes);
  SUBMIT(queue, OMPW_TRANSFER, .transfer = {.to = to, .byte = byte, .width = bytes, .rows = 1});
}

void ompw_use_queue(ompw_queue queue) {
  if (queue)
    INSIST(ompw_describe_queue, queue, false, &(ompw_queue_facts){0});
  OMPW_THE(ompw_this_thread)()->queue = queue;
}

ompw_event ompw_queue_mark(ompw_queue queue) {
  ompw_event event = OMPW_THE(ompw_new_event)(true);
  SUBMIT(queue, OMPW_MARK, .event = event);
  return event;
}

void ompw_queue_after(ompw_queue queue, ompw_event event) {
  SUBMIT(queue, OMPW_AFTER, .event = event);
}

void ompw_event_wait(ompw_event event) { INSIST(ompw_await_event, event, true); }

double ompw_event_seconds(ompw_event from, ompw_event to) {
  double seconds;
  INSIST(ompw_time_events, from, to, &seconds);
  return seconds;
}

void ompw_event_destroy(ompw_event event) { INSIST(ompw_drop_event, event); }

void ompw_graph_begin(ompw_queue queue) { INSIST(ompw_begin_recording, named(queue, __func__)); }

ompw_graph ompw_graph_end(ompw_queue queue) {
  ompw_graph graph;
  INSIST(ompw_end_recording, named(queue, __func__), &graph);
  return graph;
}

void ompw_graph_run(ompw_graph graph, ompw_queue queue) {
  SUBMIT(queue, OMPW_REPLAY, .graph = graph);
}

void ompw_graph_destroy(ompw_graph graph) { INSIST(ompw_drop_graph, graph); }
