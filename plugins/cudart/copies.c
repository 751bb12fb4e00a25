// Copies and fills. The addresses say which way a copy goes.
#include "cudart.h"

// Sets `is_known` to whether the side is in an allocation, which it must not overrun.
static cudaError_t check_side(const void *start, size_t pitch, const ompw_transfer *rows,
                              ompw_allocation *known, bool *is_known) {
  if (rows->rows > 1 && pitch < rows->width)
    return ompw_cuda_error(cudaErrorInvalidPitchValue, "rows of %zu bytes cannot be %zu apart.",
                           rows->width, pitch);
  if (!start)
    return ompw_cuda_error(cudaErrorInvalidValue, "a copy or a fill has a null pointer.");
  size_t reach = (rows->rows - 1) * pitch + rows->width;
  *is_known = OMPW_THE(ompw_find_allocation)(start, known);
  size_t offset = *is_known ? (size_t)((const char *)start - known->start) : 0;
  return *is_known && known->kind != OMPW_LOCKED_MEMORY && reach > known->size - offset
             ? ompw_cuda_error(
                   cudaErrorInvalidValue,
                   "a copy or a fill of %zu bytes, at offset %zu of an allocation of %zu, "
                   "goes past its end.",
                   reach, offset, known->size)
             : cudaSuccess;
}

static cudaError_t transfer(ompw_transfer rows, bool is_copy, cudaStream_t stream, bool is_async) {
  ompw_queue_facts facts;
  TRY(ompw_cuda_describe(stream, &facts));
  if (!rows.width || !rows.rows)
    return cudaSuccess;
  ompw_allocation to, from;
  bool knows_to, knows_from = true;
  TRY(check_side(rows.to, rows.to_pitch, &rows, &to, &knows_to)
          ?: is_copy ? check_side(rows.from, rows.from_pitch, &rows, &from, &knows_from)
                     : cudaSuccess);
  // As in CUDA, the program may reuse pageable memory as soon as the call returns. NVIDIA's driver
  // sees to that itself.
  bool is_pageable = (!knows_to || !knows_from) && !is_nvidia(facts.device) && !facts.is_recording;
  bool is_for_host = is_copy || (knows_to && to.kind != OMPW_DEVICE_MEMORY);
  return SERVED(
      ompw_submit, stream,
      (ompw_work){OMPW_TRANSFER, is_pageable || (!is_async && is_for_host), .transfer = rows});
}

static cudaError_t copy(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                        size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream,
                        bool is_async) {
  if ((unsigned)kind > cudaMemcpyDefault)
    return ompw_cuda_error(cudaErrorInvalidMemcpyDirection, "%d is no cudaMemcpyKind.", kind);
  return transfer((ompw_transfer){to, from, width, height, to_pitch, from_pitch, 0}, true, stream,
                  is_async);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return copy(to, 0, from, 0, size, 1, kind, NULL, false);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy(to, 0, from, 0, size, 1, kind, stream, true);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return copy(to, to_pitch, from, from_pitch, width, height, kind, NULL, false);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy(to, to_pitch, from, from_pitch, width, height, kind, stream, true);
}

static char *plane_of(cudaPitchedPtr memory, cudaPos place, size_t plane) {
  return (char *)memory.ptr + ((place.z + plane) * memory.ysize + place.y) * memory.pitch + place.x;
}

static cudaError_t copy_planes(const cudaMemcpy3DParms *box, cudaStream_t stream, bool is_async) {
  REQUIRE_POINTER(box);
  for (size_t plane = 0; plane < box->extent.depth; plane++)
    TRY(copy(plane_of(box->dstPtr, box->dstPos, plane), box->dstPtr.pitch,
             plane_of(box->srcPtr, box->srcPos, plane), box->srcPtr.pitch, box->extent.width,
             box->extent.height, box->kind, stream, is_async));
  return cudaSuccess;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *box) { return copy_planes(box, NULL, false); }

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *box, cudaStream_t stream) {
  return copy_planes(box, stream, true);
}

static cudaError_t await_device(int number) {
  ompw_device *device;
  return ompw_cuda_device(number, &device) ?: SERVED(ompw_await_device, device, true);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                           size_t size) {
  return await_device(to_device) ?: await_device(from_device)
             ?: cudaMemcpy(to, from, size, cudaMemcpyDefault) ?: cudaStreamSynchronize(NULL);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, cudaStream_t stream) {
  (void)to_device, (void)from_device;
  return cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return transfer((ompw_transfer){to, NULL, width, height, pitch, 0, byte}, false, stream, true);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) {
  return transfer((ompw_transfer){to, NULL, width, height, pitch, 0, byte}, false, NULL, false);
}

cudaError_t cudaMemset(void *to, int byte, size_t size) {
  return cudaMemset2D(to, 0, byte, size, 1);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(to, 0, byte, size, 1, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  for (size_t plane = 0; plane < extent.depth; plane++)
    TRY(cudaMemset2D(plane_of(to, (cudaPos){0}, plane), to.pitch, byte, extent.width,
                     extent.height));
  return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
  REQUIRE_POINTER(address);
  ompw_device *device;
  ompw_allocation managed;
  TRY(ompw_cuda_current_device(&device));
  ompw_load_images(device->number);
  *address =
      !symbol ? NULL
      : OMPW_THE(ompw_find_allocation)(symbol, &managed) && managed.kind == OMPW_MANAGED_MEMORY
          ? (void *)symbol
          : omp_get_mapped_ptr(symbol, device->number);
  return *address ? cudaSuccess
                  : ompw_cuda_error(
                        cudaErrorInvalidSymbol,
                        "%p is no symbol. Pass a __device__ or __constant__ variable itself, "
                        "which is outside functions and is not `const`.",
                        symbol);
}

// Sets the device's address of these bytes of a variable.
static cudaError_t find_bytes(const void *symbol, size_t offset, size_t size, char **bytes) {
  TRY(cudaGetSymbolAddress((void **)bytes, symbol));
  size_t last = offset + size - 1;
  if (size && *bytes != symbol &&
      omp_get_mapped_ptr((const char *)symbol + last, omp_get_default_device()) != *bytes + last)
    return ompw_cuda_error(cudaErrorInvalidValue,
                           "a copy of %zu bytes at offset %zu goes past the end of its symbol.",
                           size, offset);
  *bytes += offset;
  return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  char *to;
  return find_bytes(symbol, offset, size, &to) ?: cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  char *from;
  return find_bytes(symbol, offset, size, &from) ?: cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  char *to;
  return find_bytes(symbol, offset, size, &to) ?: cudaMemcpyAsync(to, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  char *from;
  return find_bytes(symbol, offset, size, &from) ?: cudaMemcpyAsync(to, from, size, kind, stream);
}
