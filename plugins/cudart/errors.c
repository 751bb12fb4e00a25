// The last error of each host thread. A kernel's failure stays for good, as in CUDA.
#include "cudart.h"

#include <stdarg.h>
#include <stdio.h>

cudaError_t ompw_cuda_result(int status) {
  if (status && status != OMPW_NOT_READY)
    OMPW_THE(ompw_note_cuda_error)(status);
  return (cudaError_t)status;
}

cudaError_t ompw_cuda_error(cudaError_t error, const char *format, ...) {
  ompw_host_thread *self = OMPW_THE(ompw_this_thread)();
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(self->problem, sizeof self->problem, format, arguments);
  va_end(arguments);
  return ompw_cuda_result((int)error);
}

cudaError_t ompw_cuda_driver_result(int status, const char *call) {
  return status ? ompw_cuda_error((cudaError_t)status, "%s: %s.", call, error_text(status))
                : cudaSuccess;
}

cudaError_t cudaPeekAtLastError(void) {
  return (cudaError_t)OMPW_THE(ompw_this_thread)()->cuda_error;
}

cudaError_t cudaGetLastError(void) {
  cudaError_t error = cudaPeekAtLastError();
  if (!is_fault((int)error))
    OMPW_THE(ompw_this_thread)()->cuda_error = 0;
  return error;
}

#define NAME(name, number, text) \
  case number:                   \
    return #name;
#define TEXT(name, number, text) \
  case number:                   \
    return text;

const char *cudaGetErrorName(cudaError_t error) {
  switch ((int)error) { OMPW_CUDA_ERRORS(NAME) }
  return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error) {
  switch ((int)error) { OMPW_CUDA_ERRORS(TEXT) }
  return "unrecognized error code";
}

void __ompw_called_on_host(const char *name) {
  ompw_fail("the host has called %s, which is only __device__. Make it __host__ __device__.", name);
}
