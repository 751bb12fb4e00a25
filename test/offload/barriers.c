// Split barriers, bulk and tensor copies, and moves of 8 by 8 blocks.
// RUN: %cc %s -o %t && %run %t
// RUN: %run --stops --prints 'each `pitch` must be a multiple of 16' %t pitch
#include <ompwarp.h>
#include <ompwarp/barrier.h>

#include "test.h"

enum { THREADS = 128, ROUNDS = 5 };

// Each round, a thread reads what one of another warp wrote. The upper half leaves after the third.
static void phases(void) {
  OMPW_SHARED(ompw_barrier, barrier);
  OMPW_SHARED(unsigned, slots, [ROUNDS][THREADS]);
  unsigned rank = ompw_thread_rank();
  if (rank == 0)
    ompw_barrier_init(&barrier, THREADS + 1);
  ompw_syncthreads();
  CHECK(ompw_barrier_test_phase(&barrier, 1));
  for (unsigned round = 0; round < ROUNDS; round++) {
    slots[round][rank] = round * 1000 + rank;
    if (round == 2 && rank >= THREADS / 2) {
      ompw_barrier_drop(&barrier);
      return;
    }
    if (rank == 0)
      CHECK(!ompw_barrier_test_phase(&barrier, round));
    ompw_barrier_token token = ompw_barrier_arrive(&barrier, rank == 0 ? 2 : 1);
    if (round % 2)
      ompw_barrier_wait_phase(&barrier, round);
    else
      ompw_barrier_wait(&barrier, token);
    unsigned other = rank ^ (round <= 2 ? 96 : 32);
    CHECK_EQ(slots[round][other], round * 1000 + other);
  }
}

// Doubles its block's part of the array, which comes in two bulk copies and in small ones.
static void rows(unsigned *numbers) {
  OMPW_SHARED(ompw_barrier, barrier);
  OMPW_SHARED(ompw_uint4, tile, [THREADS]);
  unsigned rank = ompw_thread_rank(), *words = &tile[0].x;
  numbers += (size_t)ompw_block_rank() * 4 * THREADS;
  if (rank == 0)
    ompw_barrier_init(&barrier, THREADS);
  ompw_syncthreads();
  if (rank == 70) {
    ompw_barrier_expect(&barrier, 512);
    ompw_bulk_load(words + THREADS, numbers + THREADS, 512, &barrier);
    ompw_bulk_load(words + THREADS + THREADS, numbers + THREADS + THREADS, 1024, &barrier);
  }
  ompw_pipeline_memcpy_async(words + rank, numbers + rank, 4);
  ompw_barrier_track_copies(&barrier);
  ompw_barrier_token token = ompw_barrier_arrive_expect(&barrier, rank == 70 ? 1024 : 0);
  while (!ompw_barrier_test(&barrier, token))
    ;
  ompw_uint4 own = tile[rank];
  tile[rank] = ompw_make_uint4(2 * own.x, 2 * own.y, 2 * own.z, 2 * own.w);
  ompw_bulk_fence();
  ompw_syncthreads();
  if (rank == 0) {
    ompw_bulk_store(numbers, tile, sizeof tile);
    ompw_bulk_commit();
    ompw_bulk_wait_read(0);
    tile[5].x = 0;
  }
}

static void check_rows(void) {
  static _Alignas(16) unsigned numbers[2 * 4 * THREADS];
  for (unsigned i = 0; i < 2 * 4 * THREADS; i++)
    numbers[i] = i + 1;
  unsigned *pointer = numbers;
#pragma omp target data map(pointer[ : 2 * 4 * THREADS]) use_device_ptr(pointer)
  OMPW_LAUNCH(rows, 2, THREADS, 0, pointer);
  for (unsigned i = 0; i < 2 * 4 * THREADS; i++)
    CHECK_EQ(numbers[i], 2 * (i + 1));
}

// Tensors of shorts with rows of WIDTH in PITCH, and boxes that hang over their ends.
enum { WIDTH = 77, PITCH = 80, HEIGHT = 11, LAYERS = 3, BOX_ROWS = 12, BOX_LAYERS = 2 };
enum { FROM_Y = -2, FROM_Z = 1, TO_Y = 1, TO_Z = 2 };

static short in_box(int first_x, int x, int y, int z) {
  x += first_x, y += FROM_Y, z += FROM_Z;
  return x < WIDTH && y >= 0 && y < HEIGHT ? (short)(1 + x + 100 * y + 2000 * z) : 0;
}

// In line n, PTX swaps the 16-byte pieces by n mod 8, (n / 2) mod 4 or (n / 4) mod 2.
static void boxes(const ompw_tensor_map *from, const ompw_tensor_map *to, int width, int swizzle) {
  OMPW_SHARED(ompw_barrier, barrier);
  OMPW_DYNAMIC_SHARED(short, memory);
  short *tile = __builtin_align_up(memory, 1024);
  int rank = (int)ompw_thread_rank(), count = width * BOX_ROWS * BOX_LAYERS,
      first_x = PITCH - width;
  if (rank == 0) {
    ompw_barrier_init(&barrier, 1);
    ompw_barrier_arrive_expect(&barrier, 2 * count);
    ompw_bulk_load(tile, from, ompw_at(first_x, FROM_Y, FROM_Z), &barrier);
  }
  ompw_syncthreads();
  ompw_barrier_wait_phase(&barrier, 0);
  for (int i = rank; i < count; i += THREADS) {
    int line = i / width, x = i % width,
        turn = swizzle ? line / (128 / swizzle) % (swizzle / 16) : 0;
    short *element = &tile[line * width + (x / 8 ^ turn) * 8 + x % 8];
    CHECK_EQ(*element, in_box(first_x, x, line % BOX_ROWS, line / BOX_ROWS));
    CHECK_EQ(ompw_swizzled(&tile[i], (ompw_swizzle)swizzle), element);
    *element += 7;
  }
  ompw_bulk_fence();
  ompw_syncthreads();
  if (rank == 0)
    ompw_bulk_store(to, ompw_at(first_x, TO_Y, TO_Z), tile);
  ompw_bulk_commit();
  ompw_bulk_wait(0);
}

static void check_boxes(int swizzle, size_t pitch) {
  enum { SIZE = LAYERS * HEIGHT * PITCH };
  static _Alignas(16) short both[2 * SIZE];
  int width = swizzle ? swizzle / 2 : 24, first_x = PITCH - width,
      device = omp_get_default_device();
  for (int i = 0; i < SIZE; i++) {
    both[i] = (short)(1 + i % PITCH + 100 * (i / PITCH % HEIGHT) + 2000 * (i / PITCH / HEIGHT));
    both[SIZE + i] = -1;
  }
  short *pointer = both;
#pragma omp target data map(pointer[ : 2 * SIZE]) use_device_ptr(pointer)
  {
    ompw_tensor tensor = {.base = pointer,
                          .rank = 3,
                          .element_bytes = 2,
                          .size = {WIDTH, HEIGHT, LAYERS},
                          .pitch = {pitch},
                          .box = {width, BOX_ROWS, BOX_LAYERS},
                          .swizzle = swizzle};
    const ompw_tensor_map *from = ompw_tensor_map_create(device, &tensor);
    tensor.base = pointer + SIZE;
    const ompw_tensor_map *to = ompw_tensor_map_create(device, &tensor);
    OMPW_LAUNCH(boxes, 1, THREADS, 4096, from, to, width, swizzle);
    ompw_tensor_map_destroy(device, from);
    ompw_tensor_map_destroy(device, to);
  }
  for (int i = 0; i < SIZE; i++) {
    int x = i % PITCH, y = i / PITCH % HEIGHT, z = i / PITCH / HEIGHT;
    bool is_stored = x >= first_x && y >= TO_Y && z >= TO_Z; // past WIDTH too, as on an H200
    CHECK_EQ(both[SIZE + i], is_stored ? in_box(first_x, x - first_x, y - TO_Y, z - TO_Z) + 7 : -1);
  }
}

// Element (row, column) of block b of a warp is numbered by those three.
static void blocks(void) {
  OMPW_SHARED(ompw_uint4, lines, [2][THREADS]);
  unsigned rank = ompw_thread_rank(), first = rank / 32 * 256, g = rank % 32 / 4, t = rank % 4;
  unsigned short *own = (unsigned short *)&lines[0][rank ^ 5],
                 *copy = (unsigned short *)&lines[1][rank];
  for (unsigned column = 0; column < 8; column++)
    own[column] = (unsigned short)(8 * rank + column);
  ompw_syncthreads();
#pragma unroll
  for (unsigned count = 1; count <= 4; count *= 2) {
    unsigned plain[4], turned[4];
    ompw_ldmatrix(plain, count, own, false);
    ompw_ldmatrix(turned, count, own, true);
    for (unsigned b = 0; b < count; b++) {
      CHECK_EQ(plain[b], (first + 64 * b + 8 * g + 2 * t) * 0x10001 + (1 << 16));
      CHECK_EQ(turned[b], (first + 64 * b + 16 * t + g) * 0x10001 + (8 << 16));
      CHECK_EQ(ompw_movmatrix(plain[b]), turned[b]);
    }
    ompw_stmatrix(copy, count == 2 ? turned : plain, count, count == 2);
    ompw_syncthreads();
    if (rank % 32 < 8 * count) {
      CHECK(copy[0] == own[0] && copy[3] == own[3] && copy[7] == own[7]);
      copy[0] = copy[3] = copy[7] = 9999;
    }
    ompw_syncthreads();
  }
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "pitch"))
    check_boxes(0, sizeof(short) * WIDTH);
  OMPW_LAUNCH(phases, 2, THREADS, 0);
  check_rows();
  for (int swizzle = 0; swizzle <= 128; swizzle = swizzle ? 2 * swizzle : 32)
    check_boxes(swizzle, sizeof(short) * PITCH);
  OMPW_LAUNCH(blocks, 1, THREADS, 0);
  return test_finish();
}
