// The symbols of libompwarp.a, called from a file that includes none of ompwarp's headers.
// RUN: %cc %s -o %t
// RUN: %run %t
#include "test.h"

typedef unsigned long long mask;
typedef struct __attribute__((aligned(16))) four {
  float x, y, z, w;
} four;
enum { THREADS = 128, TEAMS = 2, ADD = 0, MAX = 2, BLOCK_SCOPE = __MEMORY_SCOPE_WRKGRP };

#pragma omp begin declare target
unsigned ompw_thread_idx_x(void), ompw_block_idx_x(void), ompw_block_dim_x(void);
unsigned ompw_grid_dim_x(void), ompw_grid_dim_z(void), ompw_lane_id(void);
int ompw_warp_size(void);
mask ompw_lanemask_lt(void);
void ompw_syncthreads(void), ompw_threadfence(void);
int ompw_syncthreads_count(int predicate);
long long ompw_wall_clock64(void);
float ompw_atomic_add_f32(float *address, float value);
unsigned ompw_atomic_inc_u32(unsigned *address, unsigned limit);
long long ompw_atomic_max_explicit_i64(long long *address, long long value, int order, int scope);
double ompw_ldcg_f64(const double *address);
four ompw_ldcs_f32x4(const four *address);
void ompw_stwt_i16(short *address, short value);
long long ompw_shfl_xor_sync_i64(mask lanes, long long value, int bits, int width);
float ompw_shfl_f32(float value, int lane, int width);
mask ompw_ballot_sync(mask lanes, int predicate), ompw_match_any_sync_i32(mask lanes, int value);
int ompw_warp_inclusive_scan_i32(int value, int op);
double ompw_block_reduce_f64(double value, int op);
unsigned ompw_block_broadcast_u32(unsigned value, int rank);
int ompw_popc(unsigned bits), ompw_float2int_ru(float value);
unsigned ompw_vibmax_s16x2(unsigned a, unsigned b, _Bool *high, _Bool *low);
float ompw_sinpif(float x);
double ompw_norm3d(double x, double y, double z), ompw_erfcinv(double x);

// What also works on the host.
static void check_alone(float *sum, unsigned *counter) {
  CHECK_EQ(ompw_popc(0xf0f0), 8);
  CHECK_EQ(ompw_float2int_ru(2.25f), 3);
  _Bool high, low;
  CHECK(ompw_vibmax_s16x2(0x0001ffff, 0x00010002, &high, &low) == 0x00010002 && high && !low);
  CHECK_SAME(ompw_sinpif(*sum + 1.5f), -1);
  CHECK(__builtin_fabs(ompw_norm3d(*sum + 2, 3, 6) - 7) < 1e-14);
  CHECK(__builtin_fabs(ompw_erfcinv(*sum + 0.5) - 0.4769362762044699) < 1e-14);
  CHECK_SAME(ompw_atomic_add_f32(sum, 0.5f), 0);
  CHECK_EQ(ompw_atomic_inc_u32(counter, 9), 9);
  CHECK(*sum == 0.5f && *counter == 0);
  ompw_threadfence();
  CHECK(ompw_wall_clock64() > 0);
  CHECK_EQ(ompw_syncthreads_count(1), 1);
}
#pragma omp end declare target

int main(void) {
  float sum = 0;
  unsigned counter = 9;
#pragma omp target map(to : sum, counter)
  check_alone(&sum, &counter);
  check_alone(&sum, &counter);

  four quad = {1, 2, 3, 4};
  double wide = 0.1;
  short narrow[TEAMS * THREADS];
  long long most[TEAMS] = {0, 0};
#pragma omp target teams num_teams(TEAMS) thread_limit(THREADS) map(to : quad, wide) \
    map(narrow, most)
#pragma omp parallel
  {
    int thread = omp_get_thread_num(), team = omp_get_team_num(), width = ompw_warp_size();
    int lane = thread % width;
    CHECK(ompw_thread_idx_x() == (unsigned)thread && ompw_block_idx_x() == (unsigned)team);
    CHECK(ompw_block_dim_x() == THREADS && ompw_grid_dim_x() == TEAMS && ompw_grid_dim_z() == 1);
    CHECK(ompw_lane_id() == (unsigned)lane && ompw_lanemask_lt() == (1ULL << lane) - 1);
    CHECK_EQ(ompw_syncthreads_count(thread < 70), 70);

    four loaded = ompw_ldcs_f32x4(&quad);
    CHECK(loaded.x == 1 && loaded.w == 4 && ompw_ldcg_f64(&wide) == 0.1);
    ompw_stwt_i16(&narrow[team * THREADS + thread], (short)-thread);
    ompw_atomic_max_explicit_i64(&most[team], (long long)thread << 40, __ATOMIC_RELEASE,
                                 BLOCK_SCOPE);
    ompw_syncthreads();
    CHECK_EQ(narrow[team * THREADS + THREADS - 1 - thread], thread + 1 - THREADS);
    CHECK_EQ(most[team], (THREADS - 1LL) << 40);

    CHECK_EQ(ompw_shfl_xor_sync_i64(~0ULL, (long long)thread << 40, 1, width), (thread ^ 1LL)
                                                                                   << 40);
    CHECK_SAME(ompw_shfl_f32(thread * 0.5f, 3, 8), ((thread & ~7) + 3) * 0.5f);
    CHECK_EQ(ompw_ballot_sync(~0ULL, lane == width - 1), 1ULL << (width - 1));
    CHECK_EQ(ompw_match_any_sync_i32(~0ULL, lane / 2), 3ULL << (lane & ~1));
    CHECK_EQ(ompw_warp_inclusive_scan_i32(lane, ADD), lane * (lane + 1) / 2);
    CHECK_SAME(ompw_block_reduce_f64(thread * 0.25, MAX), (THREADS - 1) * 0.25);
    CHECK_EQ(ompw_block_broadcast_u32(thread + team, 77), 77 + team);
  }
  return test_finish();
}
