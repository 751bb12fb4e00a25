#include "internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

ompw_host_thread *ompw_this_thread(void) {
  static _Thread_local ompw_host_thread thread;
  return &thread;
}

int ompw_refuse(int status, const char *format, ...) {
  ompw_host_thread *self = ompw_this_thread();
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(self->problem, sizeof self->problem, format, arguments);
  va_end(arguments);
  return status;
}

void ompw_note_cuda_error(int status) {
  static _Thread_local int last_printed;
  ompw_host_thread *self = ompw_this_thread();
  self->cuda_error = status;
  if (status != last_printed && *self->problem)
    fprintf(stderr, "ompwarp: CUDA error %d: %s\n", status, self->problem);
  last_printed = status;
  *self->problem = '\0';
}
