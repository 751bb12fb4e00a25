// sm_90a: wgmma.
#ifndef OMPWARP_ARCH_NVPTX_WARPGROUP_H
#define OMPWARP_ARCH_NVPTX_WARPGROUP_H

// The start, the distances to the next panel and to the next eight lines, and the swizzle.
OMPW_INLINE ompw_u64 ompw_ptx_descriptor(ompw_shared_tile tile) {
  unsigned start = ompw_ptx_shared_address(tile.start) % (1U << 18) / 16;
  unsigned panel = tile.panel_bytes ? tile.panel_bytes / 16 : 1, lines = 8 * tile.swizzle / 16;
  unsigned mode = tile.swizzle == OMPW_SWIZZLE_128 ? 1 : tile.swizzle == OMPW_SWIZZLE_64 ? 2 : 3;
  return (ompw_u64)(mode << 30 | lines) << 32 | panel << 16 | start;
}

// clang-format off
// F(number, ...) for each four registers of that many columns, with S() between.
#define OMPW_PTX_FOURS_8(F, S, c) F(0, c)
#define OMPW_PTX_FOURS_16(F, S, c) OMPW_PTX_FOURS_8(F, S, c) S() F(1, c)
#define OMPW_PTX_FOURS_32(F, S, c) OMPW_PTX_FOURS_16(F, S, c) S() F(2, c) S() F(3, c)
#define OMPW_PTX_FOURS_64(F, S, c) OMPW_PTX_FOURS_32(F, S, c) \
  S() F(4, c) S() F(5, c) S() F(6, c) S() F(7, c)
#define OMPW_PTX_FOURS_128(F, S, c) OMPW_PTX_FOURS_64(F, S, c) \
  S() F(8, c) S() F(9, c) S() F(10, c) S() F(11, c) S() F(12, c) S() F(13, c) S() F(14, c) S() F(15, c)
#define OMPW_PTX_FOURS_256(F, S, c) OMPW_PTX_FOURS_128(F, S, c) \
  S() F(16, c) S() F(17, c) S() F(18, c) S() F(19, c) S() F(20, c) S() F(21, c) S() F(22, c) S() F(23, c) \
  S() F(24, c) S() F(25, c) S() F(26, c) S() F(27, c) S() F(28, c) S() F(29, c) S() F(30, c) S() F(31, c)
#define OMPW_PTX_NAMES(i, c) "%[w" #i "], %[x" #i "], %[y" #i "], %[z" #i "]"
#define OMPW_PTX_SUMS(i, c) \
  [w##i] c(sums[4 * (i)]), [x##i] c(sums[4 * (i) + 1]), [y##i] c(sums[4 * (i) + 2]), [z##i] c(sums[4 * (i) + 3])
#define OMPW_PTX_COMMA_TEXT() ", "
#define OMPW_PTX_COMMA() ,
// clang-format on

// `a` is A's text, `rest` what follows the predicate, and the last arguments are A's operands.
#define OMPW_PTX_WGMMA(columns, c, types, a, rest, ...)                               \
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %[adds], 0; "                      \
                   "wgmma.mma_async.sync.aligned.m64n" #columns types                 \
                   " {" OMPW_PTX_FOURS_##columns(OMPW_PTX_NAMES, OMPW_PTX_COMMA_TEXT, \
                                                 c) "}, " a ", %[b], p" rest "; }"    \
                   : OMPW_PTX_FOURS_##columns(OMPW_PTX_SUMS, OMPW_PTX_COMMA, c)       \
                   : [adds] "r"((unsigned)adds), [b] "l"(ompw_ptx_descriptor(b)), __VA_ARGS__)
#define OMPW_PTX_FROM_SHARED(columns, c, types, rest) \
  OMPW_PTX_WGMMA(columns, c, types, "%[a]", rest, [a] "l"(ompw_ptx_descriptor(a)))
#define OMPW_PTX_FROM_REGISTERS(columns, c, types, rest) \
  OMPW_PTX_WGMMA(                                        \
      columns, c, types, "{%[a0], %[a1], %[a2], %[a3]}", \
      rest, [a0] "r"(words[0]), [a1] "r"(words[1]), [a2] "r"(words[2]), [a3] "r"(words[3]))

#define OMPW_PTX_PLAIN_CASE(columns, c, tag, types, rest) \
  case OMPW_MMA_##tag:                                    \
    if (!a.swizzle)                                       \
      OMPW_PTX_FROM_REGISTERS(columns, c, types, rest);   \
    else                                                  \
      OMPW_PTX_FROM_SHARED(columns, c, types, rest);      \
    break
// Operands of 16 bits may lie either way.
#define OMPW_PTX_SHORT_WAYS(columns, types, b_way)                   \
  if (!a.swizzle)                                                    \
    OMPW_PTX_FROM_REGISTERS(columns, "+f", types, ", 1, 1, " b_way); \
  else if (a.panel_bytes)                                            \
    OMPW_PTX_FROM_SHARED(columns, "+f", types, ", 1, 1, 1, " b_way); \
  else                                                               \
    OMPW_PTX_FROM_SHARED(columns, "+f", types, ", 1, 1, 0, " b_way)
#define OMPW_PTX_SHORT_CASE(columns, tag)                          \
  case OMPW_MMA_##tag:                                             \
    if (b.panel_bytes) {                                           \
      OMPW_PTX_SHORT_WAYS(columns, "k16.f32." #tag "." #tag, "1"); \
    } else {                                                       \
      OMPW_PTX_SHORT_WAYS(columns, "k16.f32." #tag "." #tag, "0"); \
    }                                                              \
    break
#define OMPW_PTX_CASES_f32(columns)                                        \
  OMPW_PTX_SHORT_CASE(columns, f16);                                       \
  OMPW_PTX_SHORT_CASE(columns, bf16);                                      \
  OMPW_PTX_PLAIN_CASE(columns, "+f", tf32, "k8.f32.tf32.tf32", ", 1, 1");  \
  OMPW_PTX_PLAIN_CASE(columns, "+f", e4m3, "k32.f32.e4m3.e4m3", ", 1, 1"); \
  OMPW_PTX_PLAIN_CASE(columns, "+f", e5m2, "k32.f32.e5m2.e5m2", ", 1, 1")
#define OMPW_PTX_CASES_i32(columns)                            \
  OMPW_PTX_PLAIN_CASE(columns, "+r", i8, "k32.s32.s8.s8", ""); \
  OMPW_PTX_PLAIN_CASE(columns, "+r", u8, "k32.s32.u8.u8", "")

#define OMPW_PTX_DEFINE_WGMMA(columns, T, tag)                                             \
  OMPW_INLINE void ompw_ptx_wgmma_##columns##_##tag(                                       \
      T *sums, ompw_shared_tile a, const unsigned *words, ompw_shared_tile b, bool adds) { \
    switch (b.type) {                                                                      \
      OMPW_PTX_CASES_##tag(columns);                                                       \
    default:                                                                               \
      __builtin_unreachable();                                                             \
    }                                                                                      \
  }
OMPW_WARPGROUP_SUMS(OMPW_PTX_DEFINE_WGMMA)

#define OMPW_WARPGROUP_MULTIPLY(columns, tag, sums, a, words, b, adds, site) \
  ompw_ptx_wgmma_##columns##_##tag(sums, a, words, b, adds)
#define OMPW_PTX_HELD_f32 "+f"
#define OMPW_PTX_HELD_i32 "+r"
#define OMPW_WARPGROUP_HOLD(columns, tag, sums)         \
  OMPW_UNROLL                                           \
  for (unsigned held = 0; held < (columns) / 2; held++) \
  __asm__ volatile("" : OMPW_PTX_HELD_##tag((sums)[held]))

#pragma omp begin declare variant match(device = {arch(nvptx64)})

OMPW_INLINE void ompw_arch_warpgroup_begin(void) {
  __asm__ volatile("wgmma.fence.sync.aligned;" : : : "memory");
}

OMPW_INLINE void ompw_arch_warpgroup_commit(void) {
  __asm__ volatile("wgmma.commit_group.sync.aligned;" : : : "memory");
}

OMPW_INLINE void ompw_arch_warpgroup_wait(void *sums, unsigned pending, ompw_site site) {
  (void)sums, (void)site;
  OMPW_PTX_WAIT("wgmma.wait_group.sync.aligned", pending);
}

#pragma omp end declare variant

#endif
