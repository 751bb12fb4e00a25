// Functions that realign their stacks keep their locals across calls.
// RUN: %cc %s -o %t && %run %t
#include <ompwarp.h>

#include "test.h"

__attribute__((noinline)) float leaf(const volatile float *values, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i] * (float)ompw_thread_rank();
  CHECK(sum >= 0);
  return sum;
}

__attribute__((noinline)) float middle(const volatile float *values, int count) {
  _Alignas(64) volatile float copies[16];
  for (int i = 0; i < 16; i++)
    copies[i] = values[i % count];
  return leaf(copies, count) + copies[1];
}

__attribute__((noinline)) float outer(int count) {
  _Alignas(64) volatile float values[16];
  for (int i = 0; i < 16; i++)
    values[i] = (float)i;
  float sum = middle(values, count);
  sum += middle(values, count);
  return sum + values[3];
}

static void kernel(int count) { CHECK_EQ(outer(count), 2 * (6 * ompw_thread_rank() + 1) + 3); }

int main(void) {
  OMPW_LAUNCH(kernel, 1, 64, 0, 4);
  return test_finish();
}
