// What the runtime knows about a host thread, and how a call tells it of a refusal.
#ifndef OMPWARP_PLUGINS_THREAD_H
#define OMPWARP_PLUGINS_THREAD_H

#include "plugin.h"

// A function that returns one of these other than 0 has left its reason in the thread's `problem`.
// They have the numbers of CUDA's errors, and NVIDIA's driver adds its own.
enum {
  OMPW_INVALID_VALUE = 1,
  OMPW_OUT_OF_MEMORY = 2,
  OMPW_INVALID_CONFIGURATION = 9,
  OMPW_NO_DEVICE = 100,
  OMPW_INVALID_DEVICE = 101,
  OMPW_INVALID_HANDLE = 400,
  OMPW_ILLEGAL_STATE = 401,
  OMPW_NOT_READY = 600,
  OMPW_OUT_OF_RESOURCES = 701,
  OMPW_GRID_TOO_LARGE = 720,
  OMPW_CANNOT_RECORD = 900,
  OMPW_RECORDING_SPOILT = 901,
  OMPW_RECORDING_UNMATCHED = 903,
  OMPW_RECORDING_UNJOINED = 904,
  OMPW_RECORDED_EVENT = 907,
};

enum { OMPW_NESTED_LAUNCHES = 8 };

// For --check: when a target task with no dependences was made (check/tasks.c). Else all 0.
typedef struct ompw_loose_task {
  unsigned long waits, earlier; // how many waits for tasks and operations the host had behind it
} ompw_loose_task;

typedef struct ompw_host_thread {
  ompw_launch_options next_region;
  ompw_launch_request requests[OMPW_NESTED_LAUNCHES]; // a ring, as an exception may leave some
  unsigned request_count;
  ompw_launch *held; // for its next target task
  ompw_queue queue;  // of ompw_use_queue
  bool in_region;
  bool in_chain; // it runs target tasks one after the other, and waits only after the last
  unsigned long taskgroups;
  ompw_loose_task loose_task; // that it is running
  int cuda_error;             // for cudaGetLastError
  char problem[1024];
} ompw_host_thread;

ompw_host_thread *ompw_this_thread(void);

// Returns the status.
__attribute__((format(printf, 2, 3))) int ompw_refuse(int status, const char *format, ...);

// Makes a refusal the thread's last CUDA error, and prints it, as many programs never ask.
void ompw_note_cuda_error(int status);

#endif
