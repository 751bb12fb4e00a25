// The one host runtime of a process.
//
// Each executable and shared library holds a hidden copy of the host code. The first copy to start
// serves them all, and the others pass their calls on through this table. So a static variable
// behind the table exists once in the process, however its libraries were loaded.
#ifndef OMPWARP_PLUGINS_RUNTIME_H
#define OMPWARP_PLUGINS_RUNTIME_H

#include "../cpu/cpu.h"
#include "../cuda/intercept.h"
#include "../maps/maps.h"
#include "../queue/queue.h"

// clang-format off
#define OMPW_SERVED_FUNCTIONS(X)                                                                  \
  X(ompw_add_library) X(ompw_remove_library) X(ompw_find_device) X(ompw_this_thread)              \
  X(ompw_run_region) X(ompw_push_request) X(ompw_plan_request) X(ompw_note_cuda_error)            \
  X(ompw_cuda_intercept) X(ompw_cpu_name_watched_thread)                                          \
  X(ompw_open_queue) X(ompw_close_queue) X(ompw_describe_queue) X(ompw_submit) X(ompw_await)      \
  X(ompw_await_device) X(ompw_await_chain) X(ompw_settle)                                         \
  X(ompw_new_event) X(ompw_await_event) X(ompw_time_events) X(ompw_drop_event)                    \
  X(ompw_begin_recording) X(ompw_end_recording) X(ompw_share_graph) X(ompw_drop_graph)            \
  X(ompw_begin_data) X(ompw_end_data) X(ompw_forsake_data)                                        \
  X(ompw_note_allocation) X(ompw_find_allocation) X(ompw_forget_allocation) X(ompw_allocated_bytes) \
  X(ompw_add_launcher) X(ompw_find_launcher)
// clang-format on

typedef struct ompw_runtime {
#define OMPW_MEMBER(function) typeof(&function) function;
  OMPW_SERVED_FUNCTIONS(OMPW_MEMBER)
} ompw_runtime;

// Raise this with any change to the table or to what passes through it. Copies that differ in it,
// or in their LLVM, keep apart.
#define OMPW_RUNTIME_REVISION 3

const ompw_runtime *ompw_get_runtime(void);

// The serving copy's function. Code that programs call directly reaches shared state only so.
#define OMPW_THE(function) (ompw_get_runtime()->function)

// Stops the program if the serving copy has refused a call.
void ompw_insist(int status, const char *call);

#endif
