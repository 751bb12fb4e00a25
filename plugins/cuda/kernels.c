// Launches a resolved region through the driver, as libomptarget would have.
#include "streams.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WORD = sizeof(void *), YOUNG_LAUNCHES = 3 };

// Whether libomptarget has been asked to trace or to record, or has a tool to tell.
static bool is_observed;
static bool marks_all; // CUDA_LAUNCH_BLOCKING

// Starting libomp takes milliseconds on a large machine, which no launch should pay.
void ompw_cuda_read_environment(void) {
  for (char **variable = environ; variable && *variable; variable++)
    is_observed |= strncmp(*variable, "LIBOMPTARGET_", strlen("LIBOMPTARGET_")) == 0;
  omp_get_max_threads(); // until this has started libomp, it reports no tool
  is_observed |= omp_control_tool(omp_control_tool_flush, 0, NULL) != omp_control_tool_notool;
  const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
  marks_all = blocking && strcmp(blocking, "1") == 0;
}

bool ompw_cuda_takes(const ompw_device *device, const ompw_launch *launch, bool is_awaited) {
  const ompw_kernel *kernel = launch->kernel;
  const ompw_cuda_function *function = ompw_cuda_function_of(device, kernel);
  // LLVM 23 passes the launch environment in another way.
  if (OMPW_LLVM_HAS_XTEAM_REDUCTION || !function->handle || function->needs_libomptarget ||
      kernel->environment.mode > OMPW_MODE_REDUNDANT)
    return false;
  // With LLVM 19, plain OpenMP runs as LLVM alone would run it.
  return !is_awaited || (!is_observed && (OMPW_LLVM_IS_TUNED || !kernel->has_openmp_state));
}

static char *allocate(ompw_stream *stream, size_t size) {
  ompw_recording *recording = stream->recording;
  ompw_cuda_memory *memory = recording ? &((ompw_cuda_graph *)recording->state)->memory
                                       : &((ompw_cuda_stream *)stream->state)->memory;
  void *block = OMPW_ORIGINAL(omp_target_alloc)(size, stream->device->number);
  if (!block)
    ompw_fail("cannot allocate %zu bytes for a launch on device %d. Is it full?", size,
              stream->device->number);
  if (recording)
    pthread_mutex_lock(&recording->lock);
  memory->blocks = ompw_grow(memory->blocks, memory->count, sizeof block);
  memory->blocks[memory->count++] = block;
  if (recording)
    pthread_mutex_unlock(&recording->lock);
  return block;
}

void ompw_cuda_free(const ompw_device *device, ompw_cuda_memory *memory) {
  for (size_t i = 0; !device->failure && i < memory->count; i++)
    OMPW_ORIGINAL(omp_target_free)(memory->blocks[i], device->number);
  free(memory->blocks);
  *memory = (ompw_cuda_memory){0};
}

// At once, and on no stream that could be recording.
static void upload(const ompw_stream *stream, void *to, const void *from, size_t size) {
  if (OMPW_ORIGINAL(omp_target_memcpy)(to, from, size, 0, 0, stream->device->number,
                                       ompw_device_count()))
    ompw_fail("cannot copy a launch's data to device %d.", stream->device->number);
}

static ompw_cuda_workspace *workspace_of(ompw_stream *stream) {
  ompw_cuda_stream *own = stream->state;
  if (!stream->recording)
    return &own->live;
  if (own->recorded.recording != stream->recording->number)
    own->recorded = (ompw_cuda_workspace){.recording = stream->recording->number};
  return &own->recorded;
}

// All ones say that there is none.
static void *launch_environment(ompw_stream *stream, const ompw_kernel *kernel) {
#if !OMPW_LLVM_HAS_XTEAM_REDUCTION
  enum { HEADER = 256 };
  size_t size = (size_t)kernel->environment.reduction_bytes * kernel->environment.reduction_slots;
  ompw_cuda_workspace *space = size ? workspace_of(stream) : NULL;
  if (space && size > space->reduction_bytes) {
    space->reduction_bytes = 2 * size;
    space->reduction = allocate(stream, HEADER + 2 * size);
    ompw_launch_environment environment = {.reduction_buffer = space->reduction + HEADER};
    upload(stream, space->reduction, &environment, sizeof environment);
  }
  if (space)
    return space->reduction;
#endif
  (void)stream, (void)kernel;
  return (void *)UINTPTR_MAX;
}

// Copies host data for the stream's next kernel, which may change its copy.
static int stage(ompw_stream *stream, const char *data, size_t size, char **copy) {
  ompw_cuda_workspace *space = workspace_of(stream);
  if (size > space->copy_bytes) {
    space->copy_bytes = 2 * size;
    space->copies = allocate(stream, 2 * size);
  }
  if (stream->recording) {
    char *kept = allocate(stream, size);
    upload(stream, kept, data, size);
    data = kept;
  }
  *copy = space->copies;
  ((ompw_cuda_stream *)stream->state)->ends_in_kernel = false;
  return CALL(cuMemcpyAsync, *copy, data, size, ((ompw_cuda_stream *)stream->state)->native);
}

// Fills in the parameters that are words.
static int set_words(ompw_stream *stream, const ompw_offload_arguments *arguments,
                     const bool *is_moved, void **words) {
  // The snapshots lie in one block, in the order of the arguments.
  char *first = NULL, *end = NULL, *copy = NULL;
  for (unsigned i = 0; i < arguments->count; i++)
    if (arguments->types[i] & OMPW_OFFLOAD_TYPE_PRIVATE && !is_moved[i]) {
      first = first ?: arguments->pointers[i];
      end = (char *)arguments->pointers[i] + arguments->sizes[i];
    }
  int status = end != first ? stage(stream, first, (size_t)(end - first), &copy) : 0;
  for (unsigned i = 0; i < arguments->count; i++)
    if (arguments->types[i] & OMPW_OFFLOAD_TYPE_PARAMETER)
      *words++ = is_moved[i] ? NULL
                 : arguments->types[i] & OMPW_OFFLOAD_TYPE_PRIVATE
                     ? copy + ((char *)arguments->bases[i] - first)
                     : arguments->pointers[i];
  return status;
}

int ompw_cuda_launch(ompw_stream *stream, const ompw_launch *launch) {
  const ompw_kernel *kernel = launch->kernel;
  const ompw_offload_arguments *arguments = &launch->arguments;
  size_t size = WORD;
  bool is_moved[arguments->count + 1];
  for (unsigned i = 0; i < arguments->count; i++) {
    size += arguments->types[i] & OMPW_OFFLOAD_TYPE_PARAMETER ? WORD : 0;
    is_moved[i] = false;
  }
  size = kernel->values ? kernel->values->total_size : size;
  void *words[size / WORD];
  if (kernel->values) {
    unsigned moved[kernel->values->count];
    ompw_place_values(launch, (char *)words, moved);
    for (unsigned i = 0; i < kernel->values->count; i++)
      is_moved[moved[i]] = true;
  }
  words[0] = launch_environment(stream, kernel);
  int status = set_words(stream, arguments, is_moved, words + 1);
  if (status)
    return status;

  const ompw_cuda_function *function = ompw_cuda_function_of(stream->device, kernel);
  ompw_cuda_stream *own = stream->state;
  static const cuda_launch_attribute early = {LAUNCH_STARTS_EARLY, {true}};
  cuda_launch config = {.dynamic_shared = launch->dynamic_shared,
                        .stream = own->native,
                        .attributes = &early,
                        .attribute_count = 1};
  ompw_final_sizes(stream->device, launch, function->max_threads, config.grid, config.block);
  _Atomic unsigned *launches = &kernel->history[stream->device->number].launches;
  bool stands_alone =
      launch->is_queued && !stream->recording && (marks_all || *launches < YOUNG_LAUNCHES);
  if (stands_alone)
    ++*launches;
  if (!stream->recording)
    ompw_cuda_suspect(stream, (ompw_kernel_use){kernel, launch->name, launch->site}, stands_alone);
  void *options[] = {OPTION_PARAMETERS, (void *)words, OPTION_PARAMETER_BYTES, &size, NULL};
  const unsigned *grid = config.grid, *block = config.block;
  status = function->starts_early && own->ends_in_kernel
               ? CALL(cuLaunchKernelEx, &config, function->handle, NULL, options)
               : CALL(cuLaunchKernel, function->handle, grid[0], grid[1], grid[2], block[0],
                      block[1], block[2], config.dynamic_shared, own->native, NULL, options);
  own->ends_in_kernel = !status && !stands_alone && launch->is_queued;
  if (stands_alone && !status)
    ompw_cuda_end_span(stream);
  return status;
}
