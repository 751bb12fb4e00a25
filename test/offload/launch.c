// OMPW_LAUNCH runs exactly what was asked for, or says why not before anything runs.
// RUN: %cc %s -o %t && %run %t
// RUN: %run --stops --prints 'launch.c:[0-9]+: the block has 2048 threads' %t threads
// RUN: %run --stops --prints "grid's y is 70000" %t grid
// RUN: %run --stops --prints "grid's x is -1" %t negative
// RUN: %run --stops --prints 'bytes of shared memory' %t shared
// RUN: %if gpu %{ %run --stops --prints 'bytes of static and .* of dynamic' %t both %}
// RUN: %run --stops --prints 'cannot be resident' %t resident
// RUN: %run --stops --prints 'launch.c:[0-9]+.*OMPW_LAUNCH_COOPERATIVE' %t uncooperative
// RUN: %run --stops --prints 'offload=cpu' OMP_TARGET_OFFLOAD=disabled %t disabled
// RUN: %if nvidia %{ %run --stops --prints 'failed on device 0: an illegal memory' %t fault %}
// RUN: %if nvidia %{ %run --prints 'Launching kernel .*relaunch.*77[, ]' LIBOMPTARGET_INFO=16 %t %}
// RUN: %if nvidia %{ %run --stops --prints 'illegal memory.*did not return' LIBOMPTARGET_INFO=0 %t stuck %}
// RUN: %if gpu %{ %run LIBOMPTARGET_SHARED_MEMORY_SIZE=258 %t %}
#include <ompwarp.h>
#include <ompwarp/abi/versions.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "test.h"

static unsigned *device_zeros(size_t count) {
  unsigned *zeros = omp_target_alloc(count * sizeof *zeros, omp_get_default_device());
#pragma omp target teams distribute parallel for is_device_ptr(zeros)
  for (size_t i = 0; i < count; i++)
    zeros[i] = 0;
  return zeros;
}

static void expect_all(unsigned *cells, size_t count, unsigned value) {
#pragma omp target teams distribute parallel for is_device_ptr(cells)
  for (size_t i = 0; i < count; i++)
    CHECK_EQ(cells[i], value);
  omp_target_free(cells, omp_get_default_device());
}

static void visit(unsigned *cells, ompw_dim3 grid, ompw_dim3 block) {
  ompw_index t = ompw_thread_idx(), b = ompw_block_idx();
  ompw_index threads = ompw_block_dim(), blocks = ompw_grid_dim();
  CHECK(threads.x == block.x && threads.y == block.y && threads.z == block.z);
  CHECK(blocks.x == grid.x && blocks.y == grid.y && blocks.z == grid.z);
  CHECK(t.x < block.x && t.y < block.y && t.z < block.z);
  CHECK(b.x < grid.x && b.y < grid.y && b.z < grid.z);
  unsigned rank = (t.z * block.y + t.y) * block.x + t.x, size = block.x * block.y * block.z;
  CHECK_EQ(ompw_thread_rank(), rank);
  CHECK_EQ(ompw_lane_id(), rank % ompw_warp_size());
  CHECK_EQ(ompw_syncthreads_count(1), size);
  ompw_atomic_add(&cells[((b.z * grid.y + b.y) * grid.x + b.x) * size + rank], 1);
}

static void check_shape(ompw_dim3 grid, ompw_dim3 block) {
  size_t count = (size_t)grid.x * grid.y * grid.z * block.x * block.y * block.z;
  unsigned *cells = device_zeros(count);
  OMPW_LAUNCH(visit, grid, block, 0, cells, grid, block);
  expect_all(cells, count, 1);
}

static void count_blocks(unsigned *count) { ompw_atomic_add(count, 1); }

typedef struct large {
  int values[100];
} large;

static void mixed(char c, double d, short s, ompw_float4 v, long converted, const char *pointer) {
  CHECK(c == 'x' && d == 2.5 && s == -3 && v.w == 4 && converted == -7 && pointer == NULL);
}

static void takes_large(int first, large rest) { CHECK_EQ(rest.values[99], first); }

// clang puts a local whose address escapes in the OpenMP runtime's memory, which a launch never
// sets up. Each thread must still have its own.
static void escaping_local(unsigned **addresses) {
  unsigned rank = ompw_thread_rank(), local[3] = {rank, 0, rank * 2};
  unsigned *volatile *own = &addresses[ompw_block_idx().x * 128 + rank];
  *own = local;
  ompw_syncthreads();
  (*own)[1] = 5;
  CHECK_EQ(local[0] + local[1] + local[2], rank * 3 + 5);
  *own = NULL;
}

static void reverse(unsigned count) {
  OMPW_SHARED(unsigned, fixed, [64]);
  OMPW_DYNAMIC_SHARED(unsigned, buffer);
  CHECK_EQ((uintptr_t)buffer % 16, 0);
  fixed[ompw_thread_rank()] = 7;
  for (unsigned i = ompw_thread_rank(); i < count; i += 64)
    buffer[i] = i + ompw_block_idx().x;
  ompw_syncthreads();
  for (unsigned i = ompw_thread_rank(); i < count; i += 64)
    CHECK_EQ(buffer[count - 1 - i], count - 1 - i + ompw_block_idx().x);
  CHECK_EQ(fixed[63 - ompw_thread_rank()], 7);
}

static void apply(unsigned *cells, unsigned factor, unsigned term) {
  cells[ompw_thread_rank()] = cells[ompw_thread_rank()] * factor + term;
}

// Each round, a block takes over what its neighbour wrote in the round before.
static void pass_round(unsigned *cells, unsigned rounds) {
  ompw_grid_group grid = ompw_this_grid();
  unsigned long long size = ompw_group_size(grid), rank = ompw_group_rank(grid);
  for (unsigned round = 0; round < rounds; round++) {
    unsigned seen = cells[(rank + ompw_block_threads() + 1) % size];
    ompw_group_sync(grid);
    cells[rank] = seen + 1;
    ompw_group_sync(grid);
  }
}

#pragma omp begin declare target
unsigned tally;
#pragma omp end declare target

static void add_to_tally(unsigned amount, unsigned *flag) {
  ompw_atomic_add(&tally, amount);
  *flag = 1;
}

// On NVIDIA, launches after a kernel's first go straight to the driver, unless libomptarget traces
// them. They must see the same device variables, from any host thread.
static void relaunch(bool fault) {
  enum { LAUNCHES = 8 };
  unsigned *flag = device_zeros(1), expected = 0;
#pragma omp parallel for ordered num_threads(3) schedule(static, 1)
  for (unsigned i = 1; i <= LAUNCHES; i++) {
#pragma omp ordered
    {
      OMPW_LAUNCH(add_to_tally, i, 69 + i, 0, i, fault && i == LAUNCHES ? NULL : flag);
      expected += i * (69 + i) * i;
    }
  }
#pragma omp target update from(tally)
  CHECK_EQ(tally, expected);
  expect_all(flag, 1, 1);

  // So do those of plain regions, whose pointers may be mapped anew and whose teams may grow.
  unsigned cells[LAUNCHES][2] = {{0}};
  for (unsigned i = 0; i < LAUNCHES; i++) {
    bool shrinks = i == 5 && TEST_TARGET == TEST_NVIDIA;
    unsigned *pair = cells[i], threads = shrinks ? 1 << 20 : 64 - i;
#pragma omp target data map(pair[ : 2])
#pragma omp target teams num_teams(1 + i) thread_limit(threads)
#pragma omp parallel
    {
      ompw_atomic_add(pair, 1);
      ompw_atomic_store(pair + 1, (unsigned)omp_get_num_threads());
    }
    CHECK(pair[0] == (1 + i) * pair[1] && (shrinks ? pair[1] > 0 : pair[1] == threads));
  }
}

// It asks for nothing that would bring the OpenMP runtime's shared variables with it.
__attribute__((unused)) static void touch_end(unsigned *cells, size_t bytes, bool synchronises) {
  OMPW_DYNAMIC_SHARED(volatile char, buffer);
  buffer[bytes - 1] = 1;
  if (synchronises)
    ompw_group_sync(ompw_this_grid());
  *cells = buffer[bytes - 1];
}

// What the library tells a kernel about its launch takes none of the shared memory. Unoptimised
// kernels, and those of LLVM 19's runtime, have variables of the runtime there.
static void check_all_shared_memory(void) {
#ifdef __OPTIMIZE__
  if (getenv("LIBOMPTARGET_SHARED_MEMORY_SIZE"))
    return;
  ompw_device_properties device;
  ompw_get_device_properties(omp_get_default_device(), &device);
  size_t all = device.shared_memory_per_block;
  unsigned *cell = device_zeros(1);
  OMPW_LAUNCH_COOPERATIVE(touch_end, 2, 1, all, cell, all, true);
  expect_all(cell, 1, 1);

  // Occupancy falls just after a multiple of the hardware's unit, not at it.
  for (size_t bytes = 1024; bytes <= all; bytes += 1024)
    CHECK_EQ(OMPW_RESIDENT_BLOCKS(touch_end, 64, bytes, cell, bytes, true),
             OMPW_RESIDENT_BLOCKS(touch_end, 64, bytes - 32, cell, bytes, true));

#if OMPW_LLVM_IS_TUNED
  enum { STATIC_BYTES = TEST_TARGET == TEST_AMD ? 64 << 10 : 48 << 10 };
  cell = device_zeros(1);
#pragma omp target teams num_teams(1) thread_limit(64) is_device_ptr(cell)
#pragma omp parallel
  {
    OMPW_SHARED(volatile char, buffer, [STATIC_BYTES]);
    buffer[STATIC_BYTES - 1 - ompw_thread_rank()] = 1;
    ompw_syncthreads();
    ompw_atomic_add(cell, (unsigned)buffer[STATIC_BYTES - 64 + ompw_thread_rank()]);
  }
  expect_all(cell, 1, 64);
#endif
#endif
}

enum { TABLE_BYTES = TEST_TARGET == TEST_NVIDIA ? 256 << 20 : 1 };
#pragma omp begin declare target
volatile char table[TABLE_BYTES];
#pragma omp end declare target

static void touch_table(size_t index) { ompw_atomic_add(&tally, (unsigned)table[index]); }

// CUDA's device memory is part of the process's address space.
static size_t mapped_bytes(void) {
  size_t pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK(file && fscanf(file, "%zu", &pages) == 1 && fclose(file) == 0);
  return pages * (size_t)sysconf(_SC_PAGESIZE);
}

// Asking the driver about a kernel makes no second copy of the device's variables.
static void check_one_module(void) {
  expect_all(device_zeros(1), 1, 0);
  size_t before = mapped_bytes();
  OMPW_LAUNCH_COOPERATIVE(touch_table, 1, 32, 0, before % TABLE_BYTES);
  CHECK(mapped_bytes() < before + TABLE_BYTES / 2);
}

static void refusals(int argc, char **argv) {
  ompw_device_properties device;
  ompw_get_device_properties(omp_get_default_device(), &device);
  int blocks = test_mode(argc, argv, "negative") ? -1 : 1;
  ompw_dim3 grid = {1, test_mode(argc, argv, "grid") ? 70000 : 1, 1};
  ompw_dim3 block = {64, test_mode(argc, argv, "threads") ? 32 : 1, 1};
  size_t bytes = test_mode(argc, argv, "shared") ? device.shared_memory_per_block + 1
                 : test_mode(argc, argv, "both") ? device.shared_memory_per_block
                                                 : 0;
  OMPW_LAUNCH(reverse, blocks, 64, bytes, 0);
  OMPW_LAUNCH(reverse, grid, block, 0, 0);
}

// libomptarget's abort then never ends the program, as if it hung on its way there.
static void hang(int number) {
  (void)number;
  for (;;)
    pause();
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "stuck")) {
    signal(SIGABRT, hang);
    OMPW_LAUNCH(count_blocks, 1, 1, 0, (unsigned *)(argc * 4096UL));
  }
  if (TEST_TARGET == TEST_NVIDIA && !test_mode(argc, argv, "disabled"))
    check_one_module();
  refusals(argc, argv);
  relaunch(test_mode(argc, argv, "fault"));

  check_shape((ompw_dim3){5, 1, 1}, (ompw_dim3){12, 1, 1});
  check_shape((ompw_dim3){1, 1, 1}, (ompw_dim3){TEST_MAX_THREADS, 1, 1});
  check_shape((ompw_dim3){3, 2, 1}, (ompw_dim3){16, 16, 1});
  check_shape((ompw_dim3){2, 3, 4}, (ompw_dim3){5, 3, 7});
  check_shape((ompw_dim3){1, 1, 3}, (ompw_dim3){1, TEST_MAX_THREADS / 33, 33});

  unsigned many = TEST_TARGET == TEST_NVIDIA ? 3000000 : 70000, *count = device_zeros(1);
  OMPW_LAUNCH(count_blocks, many, 1, 0, count);
  expect_all(count, 1, many);

  int evaluations = 0;
  OMPW_LAUNCH(mixed, 1, 2, 0, 'x', 2.5, (short)-3, ompw_make_float4(1, 2, 3, 4), -6 - ++evaluations,
              (const char *)NULL);
  CHECK_EQ(evaluations, 1);
  large rest = {{0}};
  rest.values[99] = 42;
  OMPW_LAUNCH(takes_large, 1, 2, 0, 42, rest);
  OMPW_LAUNCH(reverse, 3, ((ompw_dim3){.x = 32, .y = 2}), 9001 * sizeof(unsigned), 9001);

  unsigned *cells = device_zeros(2 * 3 * 128);
  OMPW_LAUNCH(escaping_local, 3, 128, 0, (unsigned **)cells);
  expect_all(cells, 2 * 3 * 128, 0);

  cells = device_zeros(50);
  OMPW_LAUNCH_ASYNC((depend(out : cells)), apply, 1, 50, 0, cells, 1, 2);
  OMPW_LAUNCH_ASYNC((depend(inout : cells)), apply, 1, 50, 0, cells, 10, 3);
#pragma omp taskwait
  OMPW_LAUNCH_ASYNC((), apply, 1, 50, 0, cells, 10, 4);
#pragma omp taskwait
  expect_all(cells, 50, 234);

  unsigned resident = OMPW_RESIDENT_BLOCKS(pass_round, 256, 0, cells, 0);
  CHECK(resident >= 2);
  cells = device_zeros((resident + 1) * 256);
  if (test_mode(argc, argv, "uncooperative"))
    OMPW_LAUNCH(pass_round, 2, 256, 0, cells, 1);
  OMPW_LAUNCH_COOPERATIVE(pass_round, resident + test_mode(argc, argv, "resident"), 256, 0, cells,
                          3);
  expect_all(cells, resident * 256, 3);

  cells = device_zeros(2 * 64);
  ompw_next_region_cooperative();
#pragma omp target teams num_teams(2) thread_limit(64) is_device_ptr(cells)
#pragma omp parallel
  pass_round(cells, 4);
  expect_all(cells, 2 * 64, 4);
  check_all_shared_memory();
  return test_finish();
}
