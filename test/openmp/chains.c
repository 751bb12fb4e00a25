// Rows of `nowait depend` constructs, which run as one task, keep every order that OpenMP promises.
// RUN: %cc %s -o %t && %run %t
// RUN: %run LIBOMP_USE_HIDDEN_HELPER_TASK=0 %t
#include <threads.h>

#include "test.h"

enum { N = 64, ROW = 24 };

static unsigned stepped(unsigned value, unsigned term) { return value * 3 + term; }

static void step(unsigned *to, const unsigned *from, unsigned term) {
#pragma omp target teams distribute parallel for nowait depend(in : from[0]) depend(out : to[0])
  for (int i = 0; i < N; i++)
    to[i] = stepped(from[i], term);
}

// Returns what it makes of a[0].
static unsigned row(unsigned *a, unsigned *b, unsigned value) {
  for (unsigned i = 0; i < ROW; i++) {
    step(i % 2 ? a : b, i % 2 ? b : a, i);
    value = stepped(value, i);
  }
  return value;
}

static unsigned read_device(unsigned *cells) {
  unsigned value;
#pragma omp target map(from : value)
  value = cells[N - 1];
  return value;
}

static void check_orders(void) {
  unsigned a[N] = {0}, b[N], c[N] = {0}, d[N], value = 0, other = 0, seen = 0;
#pragma omp target data map(to : a, c) map(alloc : b, d)
  {
    value = row(a, b, value);
#pragma omp taskwait
    CHECK_EQ(read_device(a), value);

    // A host task in the middle of a row follows its first half, and precedes the second.
    value = row(a, b, value);
#pragma omp task depend(inout : a[0]) shared(a, seen)
    {
      thrd_sleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
      seen = read_device(a);
      for (int i = 0; i < N; i++)
        a[i] = 5;
#pragma omp target update to(a)
    }
    unsigned half = value;
    value = row(a, b, 5);
#pragma omp taskwait depend(in : a[0])
    CHECK_EQ(seen, half);
    CHECK_EQ(read_device(a), value);

    value = row(a, b, value);
#pragma omp taskgroup
    value = row(a, b, value);
    CHECK_EQ(read_device(a), value);

    // Two rows side by side, with members that move data or run on the host.
    for (unsigned i = 0; i < ROW; i++) {
      step(a, a, i), step(c, c, 2 * i);
      value = stepped(value, i), other = stepped(other, 2 * i);
#pragma omp target update from(a) nowait depend(inout : a[0])
#pragma omp target if (target : i % 4) nowait depend(inout : a[0]) map(seen)
      seen = a[1];
    }
    step(d, c, 1);
#pragma omp taskwait
    CHECK_EQ(seen, value);
    CHECK_EQ(read_device(d), stepped(other, 1));
  }
}

// Each task has the values that its firstprivate variables had when it was made.
static void check_copies(void) {
  struct {
    unsigned terms[3];
  } own;
  unsigned list[2], value = 0, expected = 0;
#pragma omp target data map(value)
  {
    for (unsigned i = 0; i < ROW; i++) {
      own.terms[2] = i, list[1] = 2 * i;
#pragma omp target nowait depend(inout : value) firstprivate(own, list) map(value)
      value = stepped(value, own.terms[2] + list[1]);
      expected = stepped(expected, 3 * i);
    }
    own.terms[2] = list[1] = 0;
#pragma omp taskwait
  }
  CHECK_EQ(value, expected);
}

int main(void) {
  check_copies();
  check_orders();
#pragma omp parallel num_threads(3)
  check_orders();
#pragma omp parallel num_threads(3)
#pragma omp single
  check_orders();
  return test_finish();
}
