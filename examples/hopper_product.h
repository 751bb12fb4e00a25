// A product of bfloat16 matrices as Hopper wants it, which runs on every target.
//
// Each block stays for many tiles of C. One thread fills a ring of stages by tensor copies, and two
// warpgroups multiply them. Two blocks with the same columns form a cluster, and each brings half
// of B to both.
#ifndef HOPPER_PRODUCT_H
#define HOPPER_PRODUCT_H

#include <ompwarp/barrier.h>
#include <ompwarp/cuda.h>
#include <ompwarp/mma.h>

// Targets without clusters also have less shared memory.
enum {
  CLUSTER = OMPW_HAS_CLUSTERS ? 2 : 1,
  DEPTH = OMPW_HAS_CLUSTERS ? 64 : 16,
  STAGES = 2 * CLUSTER
};
enum { ROWS = 128, COLUMNS = 256, WARPS = 8, STRIP = 64, BAND = 8 };
#define SWIZZLE ((ompw_swizzle)(DEPTH * sizeof(ompw_bfloat16)))

typedef struct ring {
  ompw_bfloat16 a[STAGES][ROWS][DEPTH], b[STAGES][COLUMNS][DEPTH], c[WARPS][2][16][STRIP];
  ompw_barrier full[STAGES], empty[STAGES];
} ring;

typedef struct hopper_plan {
  const ompw_tensor_map *a, *b, *c;
  int down, across, steps; // pairs of tiles, tiles, and stages for each tile
  unsigned blocks, shared_bytes;
} hopper_plan;

// Tiles that run at the same time lie in a band of rows, so that the cache holds their operands.
static inline ompw_int2 corner_of(hopper_plan plan, int tile) {
  int pair = tile / 2, band = pair / (BAND * plan.across) * BAND,
      rest = pair % (BAND * plan.across);
  int height = plan.down - band < BAND ? plan.down - band : BAND;
  return ompw_make_int2(rest / height * COLUMNS, ((band + rest % height) * 2 + tile % 2) * ROWS);
}

static inline void produce(ring *ring, hopper_plan plan, ompw_int2 corner, unsigned turn, int k) {
  unsigned stage = turn % STAGES;
  ompw_barrier *full = &ring->full[stage];
  ompw_barrier_wait_phase(&ring->empty[stage], turn / STAGES - 1);
  ompw_barrier_arrive_expect(full, sizeof *ring->a + sizeof *ring->b);
  ompw_bulk_load(ring->a[stage], plan.a, ompw_at(k, corner.y), full);
#if OMPW_HAS_CLUSTERS
  int half = (int)ompw_cluster_block_rank() * (COLUMNS / 2);
  ompw_bulk_multicast(ring->b[stage][half], plan.b, ompw_at(k, corner.x + half), full, 3);
#else
  ompw_bulk_load(ring->b[stage], plan.b, ompw_at(k, corner.x), full);
#endif
}

// Each warp tells every block that writes to the stage.
static inline void release(ring *ring, unsigned turn, unsigned lane) {
  if (lane < CLUSTER)
#if OMPW_HAS_CLUSTERS
    ompw_barrier_arrive_in(&ring->empty[turn % STAGES], lane);
#else
    ompw_barrier_arrive(&ring->empty[turn % STAGES]);
#endif
}

static inline void consume(ring *ring, hopper_plan plan, ompw_int2 corner, unsigned turn,
                           unsigned warp) {
  unsigned lane = threadIdx.x % 32;
  ompw_warpgroup_64x256_f32 sums;
  for (int step = 0; step < plan.steps; step++, turn++) {
    ompw_barrier_wait_phase(&ring->full[turn % STAGES], turn / STAGES);
    ompw_warpgroup_begin(&sums);
#pragma unroll
    for (int k = 0; k < DEPTH; k += 16)
      ompw_warpgroup_mma(&sums, ompw_tile(&ring->a[turn % STAGES][warp / 4 * 64][k], SWIZZLE),
                         ompw_tile(&ring->b[turn % STAGES][0][k], SWIZZLE), step + k > 0);
    ompw_warpgroup_commit();
    ompw_warpgroup_wait(&sums, 1);
    if (step > 0)
      release(ring, turn - 1, lane);
  }
  ompw_warpgroup_wait(&sums, 0);
  release(ring, turn - 1, lane);

  // The warp's 16 rows leave in strips, through two buffers in turn.
#pragma unroll
  for (int strip = 0; strip < COLUMNS / STRIP; strip++) {
    ompw_bfloat16(*buffer)[STRIP] = ring->c[warp][strip % 2];
    ompw_bulk_wait_read(1);
    __syncwarp();
#pragma unroll
    for (int column = 0; column < STRIP; column += 16) {
      const float *x = &sums.x[(strip * STRIP + column) / 2];
      unsigned words[4];
#pragma unroll
      for (size_t i = 0; i < 4; i++) {
        ompw_bfloat162 pair = ompw_floats2bfloat162_rn(x[2 * i], x[2 * i + 1]);
        words[i] = __builtin_bit_cast(unsigned, pair);
      }
      ompw_stmatrix(ompw_swizzled(&buffer[lane % 16][column + lane / 16 * 8], OMPW_SWIZZLE_128),
                    words, 4, false);
    }
    ompw_bulk_fence();
    __syncwarp();
    if (lane == 0)
      ompw_bulk_store(plan.c, ompw_at(corner.x + strip * STRIP, corner.y + 16 * (int)warp), buffer);
    ompw_bulk_commit();
  }
}

static __global__ void __launch_bounds__(32 * (WARPS + 1)) hopper_kernel(hopper_plan plan) {
  OMPW_DYNAMIC_SHARED(char, memory);
  ring *ring = (struct ring *)__builtin_align_up(memory, 1024);
  // The shuffle shows the compiler that all lanes agree.
  unsigned thread = threadIdx.x, warp = __shfl_sync(~0U, thread / 32, 0);
  if (thread < STAGES) {
    ompw_barrier_init(&ring->full[thread], 1);
    ompw_barrier_init(&ring->empty[thread], WARPS * CLUSTER);
  } else if (thread == 32 * WARPS) {
    ompw_tensor_map_prefetch(plan.a);
    ompw_tensor_map_prefetch(plan.b);
    ompw_tensor_map_prefetch(plan.c);
  }
#if OMPW_HAS_CLUSTERS
  OMPW_CLUSTER_DIMS(CLUSTER, 1, 1);
  ompw_cluster_sync();
#else
  __syncthreads();
#endif

  int tile = (int)blockIdx.x, tiles = 2 * plan.down * plan.across, turn = 0;
  if (warp < WARPS) {
    for (; tile < tiles; tile += (int)plan.blocks, turn += plan.steps)
      consume(ring, plan, corner_of(plan, tile), turn, warp);
    ompw_bulk_wait_read(0);
  } else if (thread == 32 * WARPS) {
    // Every other tile goes backwards, and so starts with what the cache still holds.
    for (bool back = false; tile < tiles; tile += (int)plan.blocks, back = !back)
      for (int step = 0; step < plan.steps; step++)
        produce(ring, plan, corner_of(plan, tile), turn++,
                (back ? plan.steps - 1 - step : step) * DEPTH);
    // The block must last until the other one has made its last arrivals here.
    for (int stage = 0; stage < STAGES; stage++, turn++)
      ompw_barrier_wait_phase(&ring->empty[turn % STAGES], turn / STAGES - 1);
  }
}

static inline const ompw_tensor_map *map_of(const ompw_bfloat16 *matrix, size_t rows,
                                            size_t columns, unsigned box_rows,
                                            unsigned box_columns) {
  ompw_tensor tensor = {matrix,
                        2,
                        sizeof *matrix,
                        {columns, rows},
                        {0},
                        {box_columns, box_rows},
                        (ompw_swizzle)(box_columns * sizeof *matrix)};
  return ompw_tensor_map_create(omp_get_default_device(), &tensor);
}

// C = A B', with A of m by k, B of n by k and C of m by n, row after row, on the default device.
// n and k are multiples of 8. The plan has up to `blocks` blocks, an even number.
static inline hopper_plan plan_hopper_product(const ompw_bfloat16 *a, const ompw_bfloat16 *b,
                                              ompw_bfloat16 *c, int m, int n, int k, int blocks) {
  int depth, cluster, bytes; // as the device's code has them
#pragma omp target map(from : depth, cluster, bytes)
  depth = DEPTH, cluster = CLUSTER, bytes = sizeof(ring) + 1024;
  int down = (m + 2 * ROWS - 1) / (2 * ROWS), across = (n + COLUMNS - 1) / COLUMNS;
  return (hopper_plan){map_of(a, m, k, ROWS, depth),
                       map_of(b, n, k, COLUMNS / cluster, depth),
                       map_of(c, m, n, 16, STRIP),
                       down,
                       across,
                       (k + depth - 1) / depth,
                       (unsigned)(blocks < 2 * down * across ? blocks : 2 * down * across),
                       (unsigned)bytes};
}

static inline void launch_hopper_product(hopper_plan plan) {
  OMPW_LAUNCH(hopper_kernel, plan.blocks, 32 * (WARPS + 1), plan.shared_bytes, plan);
}

static inline void free_hopper_plan(hopper_plan plan) {
  ompw_tensor_map_destroy(omp_get_default_device(), plan.a);
  ompw_tensor_map_destroy(omp_get_default_device(), plan.b);
  ompw_tensor_map_destroy(omp_get_default_device(), plan.c);
}

#endif
