// The queues of NVIDIA GPUs, which are the driver's streams.
#ifndef OMPWARP_PLUGINS_CUDA_STREAMS_H
#define OMPWARP_PLUGINS_CUDA_STREAMS_H

#include "../queue/engine.h"
#include "driver.h"

extern const ompw_engine ompw_cuda_engine;

// Device memory that lasts as long as its stream or its graph.
typedef struct ompw_cuda_memory {
  void **blocks;
  size_t count;
} ompw_cuda_memory;

// What a stream's kernels use one after the other.
typedef struct ompw_cuda_workspace {
  unsigned long recording; // the number of the graph that owns it, or 0
  char *copies, *reduction;
  size_t copy_bytes, reduction_bytes;
} ompw_cuda_workspace;

// The kernels that may not have ended, in spans between marks that the stream writes to the host.
enum { OMPW_MOST_SUSPECTS = 16 };
typedef struct ompw_cuda_suspects {
  struct {
    ompw_kernel_use use;
    uint32_t span;
  } list[OMPW_MOST_SUSPECTS];
  unsigned count;
  bool has_others;
  uint32_t span;             // the newest
  volatile uint32_t *passed; // the one that the stream has reached
} ompw_cuda_suspects;

typedef struct ompw_cuda_stream {
  void *native;
  bool ends_in_kernel; // as far as this library knows, so the next may start early
  ompw_cuda_memory memory;
  ompw_cuda_workspace live, recorded;
  ompw_cuda_suspects suspects;
} ompw_cuda_stream;

typedef struct ompw_cuda_graph {
  void *program;
  ompw_cuda_memory memory;
} ompw_cuda_graph;

// kernels.c
void ompw_cuda_read_environment(void);
bool ompw_cuda_takes(const ompw_device *device, const ompw_launch *launch, bool is_awaited);
// Returns the driver's status.
int ompw_cuda_launch(ompw_stream *stream, const ompw_launch *launch);
void ompw_cuda_free(const ompw_device *device, ompw_cuda_memory *memory);

// suspects.c. Takes the time that the stream's first mark would.
void ompw_cuda_prepare_marks(ompw_stream *stream);
// The stream's lock is held for these two, which go before and after a launch.
void ompw_cuda_suspect(ompw_stream *stream, ompw_kernel_use use, bool stands_alone);
void ompw_cuda_end_span(ompw_stream *stream);
// Turns a status of the driver into a refusal, which names the kernel if one has failed.
int ompw_cuda_explain(ompw_device *device, int status, const char *what);

#endif
