// Cross-lane and byte instructions against formulas from the manuals, with all lanes and with some.
// RUN: %amd-cc --offload=%gpu-list %s -o %t
// RUN: %on-each-gpu %t

// RDNA as wave64, for which LLVM 19's device runtime is not built.
// DEFINE: %{wave64} = --offload=gfx1100,gfx1201 -Xarch_device -mwavefrontsize64 -DWAVE64
// RUN: %if llvm22 %{ %amd-cc %{wave64} %s -o %t %}
// RUN: %if llvm22 %{ amdsim --arch=gfx1100 %t && amdsim --arch=gfx1201 %t %}

#include "Inputs/kernel.h"

#ifdef __AMDGCN__
#pragma omp begin declare target
enum { NONE = -1, OLD = 77 };

static int lanes(void) { return __builtin_amdgcn_wavefrontsize(); }
static int value_of(int lane) { return 1000 + lane; }

// `from` is the lane that should be read, and `active` the lanes that take part.
static int moved(int from, uint64_t active, int otherwise) {
  return from >= 0 && (active >> from & 1) ? value_of(from) : otherwise;
}

// Without and with bound_ctrl, under row and bank masks, and folded into an addition.
#define CHECK_DPP(control, from)                                                      \
  do {                                                                                \
    CHECK_EQ(__builtin_amdgcn_update_dpp(OLD, mine, control, 0xf, 0xf, false),        \
             moved(from, active, OLD));                                               \
    CHECK_EQ(__builtin_amdgcn_update_dpp(OLD, mine, control, 0xa, 0x5, true),         \
             lane / 16 % 2 == 1 && lane / 4 % 2 == 0 ? moved(from, active, 0) : OLD); \
    int sum = __builtin_amdgcn_update_dpp(0, mine, control, 0xf, 0xf, true) + lane;   \
    __asm__("" : "+v"(sum));                                                          \
    CHECK_EQ(sum, moved(from, active, 0) + lane);                                     \
  } while (0)

static void check_dpp(int lane, uint64_t active) {
  int mine = value_of(lane), column = lane % 16, row = lane - column;
  CHECK_DPP(0x1b, lane / 4 * 4 + 3 - lane % 4);    // quad_perm:[3,2,1,0]
  CHECK_DPP(0x103, column < 13 ? lane + 3 : NONE); // row_shl:3
  CHECK_DPP(0x112, column >= 2 ? lane - 2 : NONE); // row_shr:2
  CHECK_DPP(0x125, row + (column + 11) % 16);      // row_ror:5
  CHECK_DPP(0x140, row + 15 - column);             // row_mirror
  CHECK_DPP(0x141, lane / 8 * 8 + 7 - lane % 8);   // row_half_mirror
  CHECK_DPP(0x156, row + 6);                       // row_share:6 or row_newbcast:6
#ifdef __GFX9__
  CHECK_DPP(0x130, lane < 63 ? lane + 1 : NONE); // wave_shl:1
  CHECK_DPP(0x134, (lane + 1) % 64);             // wave_rol:1
  CHECK_DPP(0x138, lane - 1);                    // wave_shr:1
  CHECK_DPP(0x13c, (lane + 63) % 64);            // wave_ror:1
  CHECK_DPP(0x142, row - 1);                     // row_bcast:15
  CHECK_DPP(0x143, lane >= 32 ? 31 : NONE);      // row_bcast:31
#else
  CHECK_DPP(0x169, lane ^ 9); // row_xmask:9
  CHECK_EQ(__builtin_amdgcn_mov_dpp8((unsigned)mine, 007654321),
           moved(lane / 8 * 8 + (lane + 1) % 8, active, 0));
  CHECK_EQ(__builtin_amdgcn_permlane16(OLD, mine, 0x89abcdef, 0x01234567, false, false),
           moved(row + 15 - column, active, OLD));
  CHECK_EQ(__builtin_amdgcn_permlanex16(OLD, mine, 0x76543210, 0xfedcba98, false, true),
           moved(lane ^ 16, active, 0));
#endif
}

static void check_permutes(int lane, uint64_t active) {
  int mine = value_of(lane), reach = lanes();
#if defined(__GFX10__) || defined(__GFX11__)
  reach = 32;
#endif
  int first = lane / reach * reach;
  CHECK_EQ(__builtin_amdgcn_ds_bpermute(4 * (5 * lane + 3), mine),
           moved(first + (5 * lane + 3) % reach, active, 0));
  CHECK_EQ(__builtin_amdgcn_ds_permute(4 * (lane + 7), mine),
           moved(first + (lane + reach - 7) % reach, active, 0));
  CHECK_EQ(__builtin_amdgcn_ds_swizzle(mine, 0x401f), moved(lane ^ 16, active, 0));
  CHECK_EQ(__builtin_amdgcn_ds_swizzle(mine, 0x1c1f), moved(lane ^ 7, active, 0));
  CHECK_EQ(__builtin_amdgcn_ds_swizzle(mine, 0x0078), moved(lane / 8 * 8 + 3, active, 0));
  CHECK_EQ(__builtin_amdgcn_ds_swizzle(mine, 0x105e), moved(((lane & ~1) | 2) ^ 4, active, 0));
  CHECK_EQ(__builtin_amdgcn_ds_swizzle(mine, 0x80b1), moved(lane ^ 1, active, 0));
  CHECK_EQ(__builtin_amdgcn_readfirstlane(mine), value_of(__builtin_ctzll(active)));
  CHECK_EQ(__builtin_amdgcn_readlane(mine, lanes() - 1), value_of(lanes() - 1));
  CHECK_EQ(__builtin_amdgcn_ballot_w64(lane % 2), active & 0xaaaaaaaaaaaaaaaa);
  CHECK_EQ(__builtin_amdgcn_mbcnt_hi(active >> 32, __builtin_amdgcn_mbcnt_lo(active, 0)),
           __builtin_popcountll(active & ((1ULL << lane) - 1)));
}

static void check_bytes(uint64_t random) {
  uint32_t a = random, b = random >> 32, distance = 0, unsigned_dot = 0;
  int signed_dot = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    uint32_t x = a >> shift & 0xff, y = b >> shift & 0xff;
    __asm__("" : "+v"(x), "+v"(y)); // keeps the compiler from using the instructions under test
    distance += x > y ? x - y : y - x;
    unsigned_dot += x * y;
    signed_dot += (int8_t)x * (int8_t)y;
  }
  CHECK_EQ(__builtin_amdgcn_sad_u8(a, b, 5), distance + 5);
  CHECK_EQ(__builtin_amdgcn_udot4(a, b, 5, false), unsigned_dot + 5);
  CHECK_EQ(__builtin_amdgcn_udot4(a | 1, b | 1, UINT32_MAX, true), UINT32_MAX);
#if defined(__GFX9__) || defined(__GFX10__)
  CHECK_EQ(__builtin_amdgcn_sdot4(a, b, 5, false), signed_dot + 5);
#else
  CHECK_EQ(__builtin_amdgcn_sudot4(true, a, true, b, 5, false), signed_dot + 5);
#endif
  CHECK_EQ(__builtin_amdgcn_perm(a, b, 0x0c0b0601),
           ((int)a < 0 ? 0xff0000 : 0) + (a >> 16 & 0xff) * 256 + (b >> 8 & 0xff));
  CHECK_EQ(__builtin_amdgcn_alignbyte(b, a, a), (uint32_t)(random >> a % 4 * 8));

  typedef _Float16 half2 __attribute__((ext_vector_type(2)));
  int x = (int8_t)a, y = (int8_t)b;
  CHECK_SAME(__builtin_amdgcn_fdot2((half2){x, y}, (half2){y, 3}, 0.5f, false),
             x * y + 3 * y + 0.5);
}

static void check_wave(void) {
#ifdef WAVE64
  CHECK_EQ(lanes(), 64);
#endif
  int lane = item() % lanes();
  uint64_t all = UINT64_MAX >> (64 - lanes());
  // The last lane stays on, for v_readlane.
  for (uint64_t active = all, round = 0; round < 4; ++round) {
    if (active >> lane & 1) {
      check_dpp(lane, active);
      check_permutes(lane, active);
    }
    active = (test_random(round) & all) | 1ULL << (lanes() - 1);
  }
#if defined(__GFX11__) || defined(__GFX12__)
  if (lanes() == 64)
    CHECK_EQ(__builtin_amdgcn_permlane64(value_of(lane)), value_of(lane ^ 32));
#endif
  check_bytes(test_random(item()));
}
#pragma omp end declare target
#endif

int main(void) {
  KERNEL(1, 128)(void) ON_GPU(check_wave());
  return test_finish();
}
