// --check on CUDA kernels, each with a fault and without it.
// RUN: %cxx --check %s -o %t
// RUN: %run %t all sound
// RUN: %run OMPWARP_SEED=3 %t all sound
// RUN: %judge %t all broken
// RUN: env OMPWARP_SEED=3 %judge %t all broken
//
// RUN: %run --stops --prints 'race: this write .* no order with the write' OMPWARP_STRICT=1 %t same_value sound
// RUN: %run --stops --prints 'volatile read .* the volatile write' OMPWARP_STRICT=1 %t volatile_flag sound
// RUN: %run --stops --prints 'found 1 fault\.' OMPWARP_CHECKS=2 %t all broken
//
// nvcc builds this file too. Its arguments are `all` or cases with commas, and the form.
// clang-format off: the comments are tied to their lines
#include <cooperative_groups.h>
#include <cuda_pipeline.h>
#include <cstdlib>
#include <cstring>
#include <string>

namespace cg = cooperative_groups;
enum { THREADS = 128, BLOCKS = 4, COUNT = THREADS * BLOCKS };
#define KERNEL(name) __global__ void name([[maybe_unused]] int *data, int *out, bool sound)
#define GLOBAL_RANK (blockIdx.x * blockDim.x + threadIdx.x)

// Races in shared memory.

KERNEL(read_after_write) {
  __shared__ int tile[THREADS];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = threadIdx.x + 1; // at: filled
  if (sound)
    __syncthreads();
  // finds: thread \(64,0,0\): race: this read of byte 0 of the shared variable 'tile' \(512 bytes\) has no order with the write at @filled by block \(0,0,0\), thread \(0,0,0\). Put a barrier between
  out[GLOBAL_RANK] = threadIdx.x >= 64 ? tile[threadIdx.x - 64] : 0;
}

KERNEL(write_after_read) {
  extern __shared__ int dynamic[];
  dynamic[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[GLOBAL_RANK] = dynamic[THREADS - 1]; // at: broadcast
  if (sound)
    __syncthreads();
  dynamic[threadIdx.x] = -1; // finds: write of byte 508 of the dynamic shared .* read at @broadcast
}

KERNEL(write_after_write) {
  __shared__ int winner;
  if (!sound || threadIdx.x == 0)
    winner = threadIdx.x; // finds: race: this write .* 'winner' .* the write at @ by
  __syncthreads();
  out[GLOBAL_RANK] = winner;
}

KERNEL(bytes) {
  __shared__ unsigned char marks[THREADS];
  marks[threadIdx.x] = 0;
  __syncthreads();
  marks[threadIdx.x] = threadIdx.x + 1; // at: marked
  if (sound)
    __syncthreads();
  if (threadIdx.x == 3)
    out[blockIdx.x] = *(int *)marks; // finds: race: this read of byte 0 .* write at @marked
}

KERNEL(lanes) {
  __shared__ int slots[THREADS];
  slots[threadIdx.x] = threadIdx.x; // at: slot
  if (sound)
    __syncwarp();
  else // it orders no memory
    __shfl_sync(~0U, 0, 0);
  out[GLOBAL_RANK] = slots[threadIdx.x ^ 1]; // finds: race.* @slot .* or __syncwarp
}

KERNEL(narrow_mask) {
  __shared__ int slots[THREADS];
  slots[threadIdx.x] = threadIdx.x; // at: tiled
  cg::tiled_partition<8>(cg::this_thread_block()).sync();
  if (!sound)
    __shfl_sync(~0U, 0, 0);
  out[GLOBAL_RANK] = slots[threadIdx.x ^ (sound ? 7 : 8)]; // finds: race.* @tiled
}

KERNEL(lock_step) {
  __shared__ volatile int sums[THREADS];
  sums[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  for (unsigned step = 16; threadIdx.x < 32 && step > 0; step /= 2) {
    int sum = sums[threadIdx.x] + sums[threadIdx.x + step]; // at: summed
    if (sound)
      __syncwarp();
    sums[threadIdx.x] = sum; // finds: volatile write .* @summed .* lock step
    __syncwarp();
  }
  out[GLOBAL_RANK] = 0;
}

KERNEL(counter_without_barrier) {
  __shared__ int count;
  if (threadIdx.x == 0)
    count = -1;
  __syncthreads();
  if (threadIdx.x == 0)
    count = 0; // at: zeroed
  if (sound)
    __syncthreads();
  out[GLOBAL_RANK] = atomicAdd(&count, 1); // finds: atomic .* 'count' .* write at @zeroed
}

KERNEL(total_without_barrier) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  atomicAdd(&total, 1); // at: added
  if (sound)
    __syncthreads();
  if (threadIdx.x == THREADS - 1)
    out[blockIdx.x] = total; // finds: read .* 'total' .* atomic update at @added
}

KERNEL(read_before_atomics) {
  __shared__ int tally;
  if (threadIdx.x == 0)
    tally = 0;
  __syncthreads();
  if (threadIdx.x == 0)
    out[blockIdx.x] = tally; // at: peeked
  if (sound)
    __syncthreads();
  atomicAdd(&tally, 1); // finds: atomic update .* 'tally' .* read at @peeked
}

KERNEL(copy_without_wait) {
  __shared__ int staged[THREADS];
  __pipeline_memcpy_async(&staged[threadIdx.x], &data[threadIdx.x], sizeof(int)); // at: begun
  __pipeline_commit();
  __pipeline_wait_prior(sound ? 0 : 1);
  __syncthreads();
  out[GLOBAL_RANK] = staged[threadIdx.x]; // finds: asynchronous write at @begun .* wait for it
}

KERNEL(copy_without_barrier) {
  __shared__ int staged[THREADS];
  if (threadIdx.x == 0)
    __pipeline_memcpy_async(staged, data, sizeof(int)); // at: landed
  __pipeline_commit();
  __syncthreads();
  __pipeline_wait_prior(0);
  if (sound)
    __syncthreads();
  out[GLOBAL_RANK] = staged[0]; // finds: race.* asynchronous write at @landed
}

// Races in global memory.

KERNEL(blocks) {
  if (threadIdx.x == 0 && sound)
    atomicAdd(data, 1);
  else if (threadIdx.x == 0 && blockIdx.x == 0)
    data[0] = 7; // at: first_block
  else if (threadIdx.x == 0)
    out[blockIdx.x] = data[0]; // finds: block \(1,0,0\).* allocation .* through 'data' .* @first_block by block \(0,0,0\).* No barrier orders blocks
}

KERNEL(narrow_atomic) {
  if (sound)
    atomicAdd(data, 1), atomicAdd_block(out + blockIdx.x, 1);
  else
    atomicAdd_block(data, 1); // finds: block-scope atomic update at @ .* too narrow
}

// The last block to arrive reads what all have written.
#define LAST_BLOCK(release, acquire, write, read)              \
  __shared__ bool is_last;                                     \
  write;                                                       \
  release;                                                     \
  __syncthreads();                                             \
  if (threadIdx.x == 0)                                        \
    is_last = atomicAdd(data, 1) == BLOCKS - 1;                \
  __syncthreads();                                             \
  acquire;                                                     \
  if (is_last && threadIdx.x < BLOCKS)                         \
  read

__device__ void put(int *out) { out[GLOBAL_RANK] = 1; } // at: put

KERNEL(no_release) {
  // finds: race.* @put .* flag written at .* fence of device scope before
  LAST_BLOCK(if (sound) __threadfence(), __threadfence(), put(out), data[1 + threadIdx.x] = out[threadIdx.x * THREADS]);
}

KERNEL(narrow_fence) {
  // finds: race.* @put .* fence of device scope
  LAST_BLOCK(sound ? __threadfence() : __threadfence_block(), __threadfence(), put(out), data[1 + threadIdx.x] = out[threadIdx.x * THREADS]);
}

KERNEL(no_acquire) {
  // finds: race.* @put .* nothing acquires it
  LAST_BLOCK(__threadfence(), if (sound) __threadfence(), put(out), data[1 + threadIdx.x] = out[threadIdx.x * THREADS]);
}

KERNEL(volatile_flag) {
  volatile int *flags = data;
  if (threadIdx.x != 0)
    return;
  while (blockIdx.x > 0 && !flags[blockIdx.x - 1]) {
  }
  __threadfence();
  int before = blockIdx.x > 0 ? out[blockIdx.x - 1] : 0; // finds: race.* @chained .* flag written at
  out[blockIdx.x] = before + 1;                          // at: chained
  if (sound)
    __threadfence();
  flags[blockIdx.x] = 1;
}

KERNEL(spin_lock) {
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(data, 0, 1) != 0) {
  }
  __threadfence();
  data[1] += 1; // finds: race.* at @ by
  if (sound)
    __threadfence();
  atomicExch(data, 0);
  out[blockIdx.x] = 0;
}

// Idioms that are never reported.

KERNEL(same_value) {
  __shared__ int found;
  found = 1;
  __syncthreads();
  data[0] = found + sound;
  out[GLOBAL_RANK] = 0;
}

KERNEL(silenced) {
  data[0] = threadIdx.x + sound; // ompwarp: unchecked
  // ompwarp: unchecked
  out[0] += 1;
}

// Bad addresses.

KERNEL(past_shared) {
  __shared__ int row[THREADS];
  row[threadIdx.x] = 1;
  __syncthreads();
  // finds: thread \(127,0,0\): out of bounds: this read of 4 bytes at byte 512 of the shared variable 'row' \(512 bytes\)
  out[GLOBAL_RANK] = row[threadIdx.x + !sound];
}

KERNEL(far_past_shared) {
  __shared__ int cells[THREADS];
  cells[threadIdx.x] = data[0];
  __syncthreads();
  out[GLOBAL_RANK] = cells[sound ? 0 : data[0] + 4096]; // finds: out of bounds.* byte 16384 .* 'cells'
}

KERNEL(past_dynamic) {
  extern __shared__ int dynamic[];
  dynamic[threadIdx.x] = data[0];
  __syncthreads();
  out[GLOBAL_RANK] = dynamic[threadIdx.x + !sound]; // finds: byte 512 of the dynamic .* in the launch
}

KERNEL(past_allocation) {
  out[GLOBAL_RANK + !sound] = data[0]; // finds: out of bounds: this write .* byte 2048 of the allocation \(2048 bytes, from cudaMalloc at @allocated
}

KERNEL(before_allocation) {
  out[GLOBAL_RANK] = data[(int)GLOBAL_RANK - !sound]; // finds: out of bounds.* byte -4 of
}

KERNEL(misaligned) {
  int4 four = *(int4 *)(data + (sound ? 4 : 1)); // finds: misaligned access.* byte 4 .* multiple of 16
  out[GLOBAL_RANK] = four.x + four.y + four.z + four.w;
}

KERNEL(freed) {
  out[GLOBAL_RANK] = data[0] + sound; // finds: use after free.* after cudaFree at @released has freed
}

KERNEL(host_pointer) {
  out[GLOBAL_RANK] = data[0] + sound; // finds: not device memory.* through 'data'.* map what it points at
}

KERNEL(heap) {
  if (GLOBAL_RANK != 0)
    return;
  int *block = (int *)malloc(4 * sizeof(int));
  block[data[0] + (sound ? 3 : 4)] = 1; // finds: byte 16 of a block of the device's heap \(16 bytes\)
  block[0] = 1;
  if (!sound)
    free(block); // at: given_back
  out[0] = *(volatile int *)block; // finds: use after free.* @given_back
  if (sound)
    free(block);
}

// Memory that nothing wrote.

KERNEL(unwritten_shared) {
  __shared__ int some[THREADS];
  if (sound || blockIdx.x == 0 || threadIdx.x < 100)
    some[threadIdx.x] = data[0];
  __syncthreads();
  // finds: block \(1,0,0\), thread \(100,0,0\): unwritten memory: this read of byte 400 of the shared variable 'some'
  out[GLOBAL_RANK] = some[threadIdx.x];
}

KERNEL(unwritten_global) {
  out[GLOBAL_RANK] = data[GLOBAL_RANK] + sound; // finds: unwritten memory.* byte 2044 of the allocation
}

KERNEL(unwritten_counter) {
  atomicAdd(&data[COUNT - 1], sound + 1); // finds: unwritten memory: this atomic update
  out[GLOBAL_RANK] = 0;
}

struct padded {
  char kind;
  double value;
  short tail[3];
};

KERNEL(padding) {
  __shared__ padded items[THREADS];
  items[threadIdx.x].kind = sound;
  items[threadIdx.x].value = data[0];
  __syncthreads();
  padded copy = items[threadIdx.x ^ 1];
  if (GLOBAL_RANK == 0)
    *(padded *)out = copy;
}

static int *allocate() {
  int *memory = nullptr;
  cudaMalloc(&memory, COUNT * sizeof(int)); // at: allocated
  return memory;
}

#define CASES(X)                                                                                  \
  X(read_after_write) X(write_after_read) X(write_after_write) X(bytes) X(lanes) X(narrow_mask)   \
  X(lock_step) X(counter_without_barrier) X(total_without_barrier) X(copy_without_wait)           \
  X(copy_without_barrier) X(blocks) X(narrow_atomic) X(no_release) X(narrow_fence) X(no_acquire)  \
  X(volatile_flag) X(spin_lock) X(same_value) X(silenced) X(past_shared) X(far_past_shared)       \
  X(past_dynamic) X(past_allocation) X(before_allocation) X(misaligned) X(freed) X(host_pointer)  \
  X(read_before_atomics) X(heap) X(unwritten_shared) X(unwritten_global) X(unwritten_counter)     \
  X(padding)

// What the host does wrong is in the name of the case.
static int *prepare(const char *name, bool sound, int *data, int *out) {
  static const int zeros[COUNT] = {};
  static int on_host[COUNT];
  auto is = [&](const char *start) { return !sound && strncmp(name, start, strlen(start)) == 0; };
  cudaMemset(out, 0, sizeof zeros);
  cudaMemcpy(data, zeros, (COUNT - is("unwritten_")) * sizeof(int), cudaMemcpyHostToDevice);
  if (is("freed"))
    cudaFree(data); // at: released
  return is("host_pointer") ? on_host : data;
}

static bool names(const char *list, const char *name) {
  return ("," + std::string(list) + ",").find("," + std::string(name) + ",") != std::string::npos;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  bool sound = strcmp(argv[2], "sound") == 0;
  int cases = 0;
#define RUN(name)                                                                   \
  if (strcmp(argv[1], "all") == 0 || names(argv[1], #name)) {                 \
    int *data = allocate(), *out = allocate();                                      \
    data = prepare(#name, sound, data, out); \
    name<<<BLOCKS, THREADS, THREADS * sizeof(int)>>>(data, out, sound);                      \
    cases++;                                                                        \
  }
  CASES(RUN)
  return !cases || cudaDeviceSynchronize() != cudaSuccess ? 2 : 0;
}
