// The checker of --check, as the rest of the host runtime sees it. docs/internals/checker.md has
// the method. Until an image with checked code is registered, each of these returns at once.
#ifndef OMPWARP_PLUGINS_CHECK_H
#define OMPWARP_PLUGINS_CHECK_H

#include "../maps/maps.h"
#include "../queue/lanes.h"

#include <ompwarp/abi/check.h>

// host.c
extern _Atomic bool ompw_is_checking;
extern const ompw_checker ompw_the_checker;
// Before libomptarget sees the library.
void ompw_check_add_library(const ompw_offload_descriptor *descriptor);
// The text of the call that the thread is in, or null.
void ompw_check_set_origin(const char *text);
// At a CPU device's first use.
void ompw_check_claim(const ompw_device *device);
// The calling thread's kernel lets others run, and goes on.
ompw_check_team *ompw_check_pause(void);
void ompw_check_resume(ompw_check_team *team);

// objects.c: the program's own allocations.
void ompw_check_note_allocation(ompw_allocation allocation);
void ompw_check_forget_allocation(ompw_allocation allocation);

// names.c: gives what libomptarget has just allocated the names of these maps.
void ompw_check_name_maps(int device, const ompw_offload_arguments *maps);

// tasks.c
ompw_loose_task ompw_check_make_task(void);
void ompw_check_pass_wait(void);

// copies.c: a copy, or without `from` a fill, that the calling thread is about to make.
void ompw_check_transfer(void *to, const void *from, size_t size);

// queues.c: the order of queued work. Each step of a lane passes through the first three.
void ompw_check_add_step(const ompw_lane *lane, ompw_position after);
void ompw_check_begin_step(const ompw_lane *lane);
void ompw_check_end_step(void);
// The running step calls the program, which may tell its other threads.
void ompw_check_call_back(void);
// The host has seen the position reached.
void ompw_check_reached(ompw_position position);
// Whether later work must name the position to follow it, even if it happens to be reached.
bool ompw_check_is_unseen(ompw_position position);

#endif
