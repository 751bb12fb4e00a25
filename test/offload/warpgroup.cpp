// Warpgroup products of every type, width, swizzle and way, against exact products of integers.
// RUN: %cxx %s -o %t && %run %t
#include <ompwarp.h>
#include <ompwarp/barrier.h>
#include <ompwarp/mma.h>

#include "test.h"

enum { PLAIN, A_ACROSS = 1, B_ACROSS = 2, A_IN_WORDS = 4, PANEL = 32 * 128 };

template <typename T> T from(int value) { return (T)(float)value; }
template <> ompw_e4m3 from(int value) { return ompw_float_to_e4m3((float)value); }
template <> ompw_e5m2 from(int value) { return ompw_float_to_e5m2((float)value); }

template <typename T> int element(int matrix, int line, int k) {
  int mixed = (line * 37 + k * 11 + matrix * 101 + line * k) % 256;
  return __is_same(T, unsigned char) ? mixed
         : __is_same(T, signed char) ? mixed - 128
                                     : mixed % 13 - 6;
}

// As PTX lays out a tile: lines of `swizzle` bytes, whose 16-byte pieces are swapped by bits 7
// to 9.
template <typename T> T *place(char *tile, int swizzle, bool across, int index, int k) {
  int size = sizeof(T);
  int offset = across ? index * size / swizzle * PANEL + k * swizzle + index * size % swizzle
                      : index * swizzle + k * size;
  return (T *)(tile + (offset ^ offset / 128 % (swizzle / 16) * 16));
}

// Two steps, or one if a line has no more. The first replaces the sums, and a second batch repeats
// it.
template <typename Sums, typename T, int SWIZZLE, int WAYS> void multiply() {
  constexpr int COLUMNS = 2 * sizeof(Sums) / 4, STEP = 32 / sizeof(T), STEPS = SWIZZLE > 32 ? 2 : 1;
  OMPW_DYNAMIC_SHARED(char, memory);
  char *a = __builtin_align_up(memory, 1024), *b = a + 4 * PANEL;
  const int rank = (int)ompw_thread_rank(), lane = rank % 32;
  for (int i = rank; i < (64 + COLUMNS) * STEPS * STEP; i += 128) {
    int line = i / (STEPS * STEP), k = i % (STEPS * STEP);
    *(line < 64 ? place<T>(a, SWIZZLE, WAYS & A_ACROSS, line, k)
                : place<T>(b, SWIZZLE, WAYS & B_ACROSS, line - 64, k)) =
        from<T>(element<T>(line >= 64, line < 64 ? line : line - 64, k));
  }
  ompw_bulk_fence();
  ompw_syncthreads();
  auto tile = [](char *start, bool across, int step) {
    ompw_shared_tile plain =
        ompw_tile((T *)(start + step * (across ? STEP * SWIZZLE : 32)), (ompw_swizzle)SWIZZLE);
    return across ? ompw_tile_across(plain, PANEL) : plain;
  };
  unsigned words[STEPS][4];
#pragma unroll
  for (int step = 0; step < (WAYS & A_IN_WORDS ? STEPS : 0); step++)
    ompw_ldmatrix(
        words[step], 4,
        place<T>(a, SWIZZLE, false, rank / 32 * 16 + lane % 16, step * STEP + lane / 16 * STEP / 2),
        false);

  Sums sums;
  for (auto &sum : sums.x)
    sum = 99;
#pragma unroll
  for (int batch = 0; batch < 2; batch++) {
    ompw_warpgroup_begin(&sums);
#pragma unroll
    for (int step = 0; step < (batch ? 1 : STEPS); step++)
      if (WAYS & A_IN_WORDS)
        ompw_warpgroup_mma(&sums, words[step], tile(b, WAYS & B_ACROSS, step), batch + step > 0);
      else
        ompw_warpgroup_mma(&sums, tile(a, WAYS & A_ACROSS, step), tile(b, WAYS & B_ACROSS, step),
                           batch + step > 0);
    ompw_warpgroup_commit();
  }
  ompw_warpgroup_wait(&sums, 0);

  const Sums result = sums;
#pragma nounroll
  for (int i = 0; i < COLUMNS / 2; i++) {
    int row = rank / 32 * 16 + lane / 4 + i / 2 % 2 * 8, column = i / 4 * 8 + lane % 4 * 2 + i % 2,
        sum = 0;
    for (int k = 0; k < STEPS * STEP; k++)
      sum += element<T>(0, row, k) * element<T>(1, column, k) * (k < STEP ? 2 : 1);
    CHECK_EQ(result.x[i], sum);
    CHECK((int)ompw_warpgroup_row(i) == row && (int)ompw_warpgroup_column(i) == column);
  }
}

#define CHECK_PRODUCT(sums, ...) \
  OMPW_LAUNCH((multiply<ompw_warpgroup_64x##sums, __VA_ARGS__>), 1, 128, 8 * PANEL + 1024)

int main() {
  CHECK_PRODUCT(256_f32, ompw_bfloat16, 64, PLAIN);
  CHECK_PRODUCT(128_f32, ompw_half, 128, B_ACROSS);
  CHECK_PRODUCT(64_f32, ompw_bfloat16, 32, A_ACROSS | B_ACROSS);
  CHECK_PRODUCT(32_f32, ompw_half, 64, A_IN_WORDS | B_ACROSS);
  CHECK_PRODUCT(8_f32, ompw_half, 64, A_ACROSS);
  CHECK_PRODUCT(16_f32, float, 128, PLAIN);
  CHECK_PRODUCT(8_f32, float, 32, A_IN_WORDS);
  CHECK_PRODUCT(8_f32, ompw_e4m3, 128, PLAIN);
  CHECK_PRODUCT(16_f32, ompw_e5m2, 32, A_IN_WORDS);
  CHECK_PRODUCT(32_i32, signed char, 64, PLAIN);
  CHECK_PRODUCT(8_i32, unsigned char, 128, A_IN_WORDS);
  return test_finish();
}
