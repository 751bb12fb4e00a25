// printf and assert on the device.
// RUN: %cc %s -o %t
// RUN: %run --prints '^-7 4294967289 ff -5000000000 A 100%%$' \
// RUN:   --prints '^\[  1.50\] \[2.5e-10\] \[text  \] \[te\] 0x10$' --prints '^done$' %t
// RUN: %if !nvidia %{ %run --prints '^\[   42\] \[abc\] \[0.25\]$' %t %}
// RUN: %run --prints '^lines: 6000, in order: 6000$' %t flood %t.out
// RUN: %run --stops --prints 'console.c:[0-9]+.*Assertion .*thread != 5' %t assert
#undef NDEBUG
#include <assert.h>
#include <test.h>

enum { THREADS = 60, LINES = 100 };

static void formats(void) {
#pragma omp target
  {
    printf("%d %u %x %lld %c 100%%\n", -7, -7, 255, -5000000000LL, 'A');
    printf("[%6.2f] [%g] [%-6s] [%.2s] %p\n", 1.5F, 2.5e-10, "text", "text", (void *)16);
    const char unterminated[3] = {'a', 'b', 'c'};
    if (TEST_TARGET != TEST_NVIDIA)
      printf("[%*d] [%.*s] [%.*g]\n", 5, 42, 3, unterminated, -1, 0.25);
  }
  puts("done");
}

// On AMD, this is more than the console's ring holds. No line may be lost, torn or out of order.
static int flood(const char *path) {
  if (!freopen(path, "w+", stdout))
    return 1;
#pragma omp target parallel num_threads(THREADS)
  for (int line = 0; line < LINES; line++)
    printf("%d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d\n", omp_get_thread_num(), line, 0, 0,
           0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  rewind(stdout);
  int next[THREADS] = {0}, lines = 0, in_order = 0, thread, line;
  for (; fscanf(stdout, "%d %d %*[0 ]", &thread, &line) == 2; lines++)
    in_order += thread >= 0 && thread < THREADS && line == next[thread]++;
  fprintf(stderr, "lines: %d, in order: %d\n", lines, in_order);
  return 0;
}

static void assertions(int fail) {
#pragma omp target parallel num_threads(THREADS)
  {
    int thread = fail ? omp_get_thread_num() : 0;
    assert(thread != 5);
#pragma omp barrier
  }
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "flood") && argc > 2)
    return flood(argv[2]) | test_finish();
  formats();
  assertions(test_mode(argc, argv, "assert"));
  return test_finish();
}
