// Queues, events and graphs, for host code. docs/guide/queues.md describes them.
//
// Work on one queue runs in order, and each call returns at once unless it says that it waits.
// Misuse, and the failure of a kernel, stop the program with a message.
#ifndef OMPWARP_QUEUE_H
#define OMPWARP_QUEUE_H

#include "detail/base.h"

// These are CUDA's types, and a queue serves wherever a cudaStream_t does.
typedef struct CUstream_st *ompw_queue;
typedef struct CUevent_st *ompw_event;
typedef struct CUgraphExec_st *ompw_graph;

// A new queue of an OpenMP device.
OMPW_EXTERN ompw_queue ompw_queue_create(int device);
// Waits until all work on the queue has ended.
OMPW_EXTERN void ompw_queue_wait(ompw_queue queue);
// Waits likewise, and frees the queue.
OMPW_EXTERN void ompw_queue_destroy(ompw_queue queue);
// The queue's cudaStream_t, which on NVIDIA suits cuBLAS and its kin.
OMPW_EXTERN void *ompw_queue_native(ompw_queue queue);

// Copies between any two of host and device memory. Both must stay until the copy has ended.
OMPW_EXTERN void ompw_copy_on(ompw_queue queue, void *to, const void *from, size_t bytes);
// Sets each byte of device memory.
OMPW_EXTERN void ompw_fill_on(ompw_queue queue, void *to, int byte, size_t bytes);

// Sends the calling thread's target regions to the queue, until it is called with NULL.
OMPW_EXTERN void ompw_use_queue(ompw_queue queue);

// A new event, which happens when the queue's work so far has ended.
OMPW_EXTERN ompw_event ompw_queue_mark(ompw_queue queue);
// Holds the queue's later work back until the event has happened.
OMPW_EXTERN void ompw_queue_after(ompw_queue queue, ompw_event event);
// Waits until the event has happened.
OMPW_EXTERN void ompw_event_wait(ompw_event event);
// Waits for two events of one device, and returns the time between them.
OMPW_EXTERN double ompw_event_seconds(ompw_event from, ompw_event to);
// Frees an event. What is to follow it still does.
OMPW_EXTERN void ompw_event_destroy(ompw_event event);

// From here on, the queue's work is recorded instead of being run.
OMPW_EXTERN void ompw_graph_begin(ompw_queue queue);
// Ends the recording, and returns it.
OMPW_EXTERN ompw_graph ompw_graph_end(ompw_queue queue);
// Puts the recorded work on a queue of the same device.
OMPW_EXTERN void ompw_graph_run(ompw_graph graph, ompw_queue queue);
// Frees a graph. Runs that are on a queue still take place.
OMPW_EXTERN void ompw_graph_destroy(ompw_graph graph);

#endif
