// Inline PTX and nvcc's atomics. On NVIDIA the instructions themselves confirm the expected values.
// RUN: %cxx %s -o %t && %run %t
#include <initializer_list>

#include "test.h"

#define CHECK_PTX(T, kind, expected, text, ...)     \
  do {                                              \
    T result;                                       \
    asm(text ";" : "=" kind(result) : __VA_ARGS__); \
    CHECK_EQ(result, (T)(expected));                \
  } while (0)
#define CHECK_32(...) CHECK_PTX(unsigned, "r", __VA_ARGS__)

// No kernel reaches this, so it is no error on other devices.
__device__ inline void unused(unsigned address) {
  asm volatile("ld.shared.b32 %0, [%0];" : "+r"(address));
}

__global__ void integers(unsigned a, unsigned b, unsigned c, long long wide) {
  CHECK_32(a ^ b ^ c, "lop3.b32 %0, %1, %2, %3, 0x96", "r"(a), "r"(b), "r"(c));
  CHECK_32((a & b) | (~a & c), "lop3.b32 %0, %1, %2, %3, %4", "r"(a), "r"(b), "r"(c), "n"(0xca));
  CHECK_32(0x00ff5680, "prmt.b32 %0, %1, %2, 0xeb53", "r"(a), "r"(b));
  CHECK_32(0xf1, "bfe.u32 %0, %1, 12, 8", "r"(a));
  CHECK_32(0xfffffff1, "bfe.s32 %0, %1, 12, 8", "r"(a));
  CHECK_32(0xfffffff8, "bfe.s32 %0, %1, 28, 9", "r"(a));
  CHECK_32(0, "bfe.u32 %0, %1, 40, 3", "r"(a));
  CHECK_32(0x12334678, "bfi.b32 %0, %1, %2, 12, 8", "r"(a), "r"(b));
  CHECK_32(0x42345678, "bfi.b32 %0, %1, %2, 28, 8", "r"(a), "r"(b));
  CHECK_32((unsigned long long)a * b >> 32, "mul.hi.u32 %0, %1, %2", "r"(a), "r"(b));
  CHECK_32(((long long)(int)a * b >> 32) + c, "mad.hi.s32 %0, %1, %2, %3", "r"(a), "r"(b), "r"(c));
  CHECK_32(a * b + c, "mad.lo.s32 %0, %1, %2, %3", "r"(a), "r"(b), "r"(c));
  CHECK_32(0, "shl.b32 %0, %1, %2", "r"(a), "r"(32));
  CHECK_32(~0u, "shr.s32 %0, %1, %2", "r"(a), "r"(77));
  CHECK_32(b << 8 | a >> 24, "shf.l.wrap.b32 %0, %1, %2, 40", "r"(a), "r"(b));
  CHECK_32(28, "bfind.u32 %0, %1", "r"(b));
  CHECK_32(30, "bfind.s32 %0, %1", "r"(a));
  CHECK_32(~0u, "bfind.u32 %0, %1", "r"(a - a));
  CHECK_32(3, "clz.b32 %0, %1", "r"(b));
  CHECK_32(62, "popc.b64 %0, %1", "l"(wide));
  CHECK_32(0x1e6a2c48, "brev.b32 %0, %1", "r"(b));
  CHECK_32(0x40000000, "mov.b32 %0, %1", "f"(2.0f));
  CHECK_PTX(long long, "l", -1, "mul.hi.s64 %0, %1, %2", "l"(wide), "l"(5ll));

  unsigned lane, below, sum = a;
  asm volatile("mov.u32 %0, %%laneid;\n\t"
               "mov.u32 %1, %%lanemask_lt;"
               : "=r"(lane), "=r"(below));
  CHECK(lane == threadIdx.x % 32 && below == (1u << lane) - 1);
  __asm__("{ add.u32 %0, %0, %1; xor.b32 %0, %0, 1; }" : "+r"(sum) : "r"(lane++));
  CHECK(sum == ((a + threadIdx.x % 32) ^ 1) && lane == threadIdx.x % 32 + 1);
  if (a == b)
    asm("trap;");
}

__device__ float cell;
__device__ unsigned counter;

__global__ void reals(float three, float tiny) {
  float power, flushed, loaded;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(three));
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(flushed) : "f"(tiny));
  CHECK(fabsf(power - 8) < 1e-5f && flushed == 0);
  asm volatile("st.global.cg.f32 [%0], %1;" ::"l"(&cell), "f"(three) : "memory");
  asm volatile("membar.gl;" ::: "memory");
  asm volatile("ld.global.cg.f32 %0, [%1];" : "=f"(loaded) : "l"(&cell) : "memory");
  CHECK(loaded == 3);

  unsigned expected = 4;
  __nv_atomic_store_n(&counter, 2, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  CHECK_EQ(__nv_atomic_fetch_add(&counter, 3, __NV_ATOMIC_RELAXED), 2u);
  for (bool succeeds : {false, true})
    CHECK(__nv_atomic_compare_exchange_n(&counter, &expected, 9, false, __NV_ATOMIC_ACQ_REL,
                                         __NV_ATOMIC_RELAXED) == succeeds);
  CHECK_EQ(__nv_atomic_load_n(&counter, __NV_ATOMIC_ACQUIRE), 9u);
}

int main() {
  integers<<<1, 64>>>(0x800f1234, 0x12345678, 0x0f0f00ff, -6);
  reals<<<1, 1>>>(3, 1e-40f);
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  return test_finish();
}
