// Device, pinned and managed memory, from libomptarget.
#include "cudart.h"

enum { ALIGNMENT = 256, PITCH_ALIGNMENT = 512 };

static void *take(size_t size, int kind, int device) {
  return kind == OMPW_DEVICE_MEMORY ? OMPW_ORIGINAL(omp_target_alloc)(size, device)
         : kind == OMPW_PINNED_MEMORY
             ? OMPW_LIBOMPTARGET(llvm_omp_target_alloc_host)(size, device)
             : OMPW_LIBOMPTARGET(llvm_omp_target_alloc_shared)(size, device);
}

static void give_back(ompw_allocation known) {
  if (known.kind == OMPW_DEVICE_MEMORY)
    OMPW_ORIGINAL(omp_target_free)(known.block, known.device);
  else if (known.kind == OMPW_PINNED_MEMORY)
    OMPW_LIBOMPTARGET(llvm_omp_target_free_host)(known.block, known.device);
  else
    OMPW_LIBOMPTARGET(llvm_omp_target_free_shared)(known.block, known.device);
}

static cudaError_t allocate(void **memory, size_t size, int kind) {
  REQUIRE_POINTER(memory);
  *memory = NULL;
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device) ?: (cudaError_t)device->failure);
  if (!size)
    return cudaSuccess;
  // As in CUDA, the first allocation pays for the start, and not the first launch.
  ompw_queue_facts facts;
  if (is_nvidia(device) && !device->has_default_stream)
    OMPW_THE(ompw_describe_queue)(NULL, false, &facts);
  // The CPU device's memory comes from malloc.
  size_t spare = device->properties.target == OMPW_TARGET_CPU ? ALIGNMENT - 1 : 0;
  char *block = size <= PTRDIFF_MAX ? take(size + spare, kind, device->number) : NULL;
  if (!block)
    return ompw_cuda_error(cudaErrorMemoryAllocation, "device %d has no room for %zu bytes.",
                           device->number, size);
  *memory = spare ? __builtin_align_up(block, ALIGNMENT) : block;
  OMPW_THE(ompw_note_allocation)((ompw_allocation){*memory, size, kind, device->number, block});
  // From here on, OpenMP's regions and copies follow the default stream.
  return ompw_cuda_describe(NULL, &(ompw_queue_facts){0});
}

cudaError_t cudaMalloc(void **memory, size_t size) {
  return allocate(memory, size, OMPW_DEVICE_MEMORY);
}

cudaError_t cudaMallocHost(void **memory, size_t size) {
  return allocate(memory, size, OMPW_PINNED_MEMORY);
}

cudaError_t cudaHostAlloc(void **memory, size_t size, unsigned flags) {
  (void)flags; // it is always portable and mapped
  return cudaMallocHost(memory, size);
}

cudaError_t cudaMallocManaged(void **memory, size_t size, unsigned flags) {
  (void)flags;
  return allocate(memory, size, OMPW_MANAGED_MEMORY);
}

cudaError_t cudaMallocPitch(void **memory, size_t *pitch, size_t width, size_t height) {
  REQUIRE_POINTER(pitch);
  size_t size;
  *pitch = __builtin_align_up(width, PITCH_ALIGNMENT);
  return cudaMalloc(memory, __builtin_mul_overflow(*pitch, height, &size) ? SIZE_MAX : size);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *memory, cudaExtent extent) {
  REQUIRE_POINTER(memory);
  *memory = (cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
  return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width, extent.height * extent.depth);
}

// It waits for all work that may use the memory.
static cudaError_t release(void *memory, bool is_pinned, const char *call) {
  ompw_device *device;
  ompw_allocation known;
  if (!memory)
    return ompw_cuda_current_device(&device);
  if (!OMPW_THE(ompw_find_allocation)(memory, &known) || known.start != memory ||
      known.kind == OMPW_LOCKED_MEMORY || is_pinned != (known.kind == OMPW_PINNED_MEMORY))
    return ompw_cuda_error(cudaErrorInvalidValue,
                           "%s: %p is not the start of %s memory that is still allocated.", call,
                           memory, is_pinned ? "pinned" : "device");
  device = OMPW_THE(ompw_find_device)(known.device);
  TRY(SERVED(ompw_await_device, device, true));
  if (OMPW_THE(ompw_forget_allocation)(memory, &known))
    give_back(known);
  return cudaSuccess;
}

cudaError_t cudaFree(void *memory) { return release(memory, false, __func__); }

cudaError_t cudaFreeHost(void *memory) { return release(memory, true, __func__); }

static cudaError_t refuse_if_recording(cudaStream_t stream, const char *call) {
  ompw_queue_facts facts;
  TRY(ompw_cuda_describe(stream, &facts));
  return facts.is_recording
             ? ompw_cuda_error(cudaErrorStreamCaptureUnsupported,
                               "a graph cannot hold %s. Call it outside the capture.", call)
             : cudaSuccess;
}

cudaError_t cudaMallocAsync(void **memory, size_t size, cudaStream_t stream) {
  return refuse_if_recording(stream, __func__) ?: cudaMalloc(memory, size);
}

cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream) {
  return refuse_if_recording(stream, __func__) ?: cudaFree(memory);
}

cudaError_t cudaHostRegister(void *memory, size_t size, unsigned flags) {
  (void)flags;
  REQUIRE_POINTER(memory);
  ompw_device *device;
  ompw_allocation known;
  TRY(ompw_cuda_current_device(&device));
  if (OMPW_THE(ompw_find_allocation)(memory, &known))
    return ompw_cuda_error(cudaErrorHostMemoryAlreadyRegistered, "%p is pinned already.", memory);
  void *reached = memory;
  if (is_nvidia(device))
    TRY(DRIVER(cuMemHostRegister_v2, memory, size, HOST_PORTABLE | HOST_MAPPED)
            ?: DRIVER(cuMemHostGetDevicePointer_v2, &reached, memory, 0));
  else
    reached = OMPW_LIBOMPTARGET(llvm_omp_target_lock_mem)(memory, size, device->number);
  if (!reached)
    return ompw_cuda_error(cudaErrorMemoryAllocation, "cannot pin %zu bytes at %p.", size, memory);
  OMPW_THE(ompw_note_allocation)(
      (ompw_allocation){memory, size, OMPW_LOCKED_MEMORY, device->number, reached});
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *memory) {
  ompw_allocation known;
  if (!OMPW_THE(ompw_find_allocation)(memory, &known) || known.kind != OMPW_LOCKED_MEMORY ||
      !OMPW_THE(ompw_forget_allocation)(memory, &known))
    return ompw_cuda_error(cudaErrorHostMemoryNotRegistered, "%p was not registered.", memory);
  ompw_device *device = OMPW_THE(ompw_find_device)(known.device);
  TRY(SERVED(ompw_await_device, device, true));
  if (is_nvidia(device))
    return DRIVER(cuMemHostUnregister, memory);
  OMPW_LIBOMPTARGET(llvm_omp_target_unlock_mem)(memory, known.device);
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  REQUIRE_POINTER(attributes);
  static const cudaMemoryType types[] = {[OMPW_DEVICE_MEMORY] = cudaMemoryTypeDevice,
                                         [OMPW_PINNED_MEMORY] = cudaMemoryTypeHost,
                                         [OMPW_MANAGED_MEMORY] = cudaMemoryTypeManaged,
                                         [OMPW_LOCKED_MEMORY] = cudaMemoryTypeHost};
  char *address = (char *)pointer;
  ompw_allocation known;
  if (!OMPW_THE(ompw_find_allocation)(pointer, &known))
    *attributes =
        (cudaPointerAttributes){cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL, address};
  else
    *attributes = (cudaPointerAttributes){
        types[known.kind], known.device,
        known.kind == OMPW_LOCKED_MEMORY ? (char *)known.block + (address - known.start) : address,
        known.kind == OMPW_DEVICE_MEMORY ? NULL : address};
  return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags) {
  (void)flags;
  REQUIRE_POINTER(device);
  cudaPointerAttributes known;
  TRY(cudaPointerGetAttributes(&known, host));
  *device = known.devicePointer;
  return known.hostPointer && *device
             ? cudaSuccess
             : ompw_cuda_error(cudaErrorInvalidValue, "%p is not pinned. Use cudaHostAlloc.", host);
}

// The next two are hints, and only NVIDIA's managed memory moves. Sets the driver's number of the
// device, or a null `current` if there is nothing to do.
static cudaError_t place_of(int number, ompw_device **current, int *place) {
  ompw_device *wanted = NULL;
  TRY((number == cudaCpuDeviceId ? cudaSuccess : ompw_cuda_device(number, &wanted))
          ?: ompw_cuda_current_device(current));
  *place = wanted ? (int)wanted->handle : cudaCpuDeviceId;
  if (!is_nvidia(*current))
    *current = NULL;
  return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, int number, cudaStream_t stream) {
  ompw_device *current;
  int place;
  TRY(place_of(number, &current, &place) ?: ompw_cuda_describe(stream, &(ompw_queue_facts){0}));
  return current ? DRIVER(cuMemPrefetchAsync, memory, size, place, stream) : cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *memory, size_t size, cudaMemoryAdvise advice, int number) {
  ompw_device *current;
  int place;
  TRY(place_of(number, &current, &place));
  return current ? DRIVER(cuMemAdvise, memory, size, (int)advice, place) : cudaSuccess;
}
