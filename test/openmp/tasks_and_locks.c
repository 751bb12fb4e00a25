// Critical sections, locks, tasks and memory allocation.
// RUN: %cc %runtime %s -o %t && %run %t
// RUN: %if amd && own-runtime %{ %run --stops --prints 'wait for the same lock' %t contended %}
// RUN: %if own-runtime %{ %run --stops --prints 'abort_fb' %t exhausted %}
#include <stdint.h>
#include <stdlib.h>
#include <test.h>

enum { TEAMS = 3, THREADS = 70, ALL = TEAMS * THREADS };

#if OWN_RUNTIME
static void critical_sections(void) {
  int plain = 0, named = 0;
#pragma omp target teams num_teams(TEAMS) thread_limit(THREADS) map(plain, named)
#pragma omp parallel
  {
#pragma omp critical
    plain++;
    if (omp_get_thread_num() % 2) {
#pragma omp critical(other) hint(omp_sync_hint_contended)
      named++;
    }
  }
  CHECK(plain == ALL && named == ALL / 2);
}

// Every `stride`th thread contends for one lock; each thread also takes a lock of its own number.
static void locks(int stride) {
  omp_lock_t one = {0}, own[THREADS] = {{0}};
  omp_nest_lock_t nested = {0};
  int count = 0, nested_count = 0, own_count[THREADS] = {0};
#pragma omp target data map(one, own, nested)
  {
#pragma omp target
    {
      omp_init_lock(&one);
      omp_init_nest_lock(&nested);
      for (int i = 0; i < THREADS; i++)
        omp_init_lock(&own[i]);
      CHECK(omp_test_lock(&one) && !omp_test_lock(&one));
      omp_unset_lock(&one);
    }
#pragma omp target teams num_teams(TEAMS) thread_limit(THREADS) map(count, nested_count)
#pragma omp parallel
    {
      int me = omp_get_thread_num();
      omp_set_lock(&own[me]);
      own_count[me]++;
      omp_unset_lock(&own[me]);
      if (me % stride == 0) {
        omp_set_lock(&one);
        count++;
        omp_unset_lock(&one);

        omp_set_nest_lock(&nested);
        omp_set_nest_lock(&nested);
        CHECK_EQ(omp_test_nest_lock(&nested), 3);
        omp_unset_nest_lock(&nested);
        omp_unset_nest_lock(&nested);
        nested_count++;
        omp_unset_nest_lock(&nested);
      }
    }
  }
  CHECK_EQ(count, TEAMS * ((THREADS + stride - 1) / stride));
  CHECK_EQ(nested_count, count);
  for (int i = 0; i < THREADS; i++)
    CHECK_EQ(own_count[i], TEAMS);
}

static void tasks(void) {
#pragma omp target parallel num_threads(THREADS)
  {
    int me = omp_get_thread_num(), value = 0, copied = me, parts = 0;
#pragma omp task shared(value) firstprivate(copied) depend(out : value)
    value = ++copied;
#pragma omp task shared(value) depend(inout : value) final(1)
    {
      value *= 2;
#pragma omp task if (0)
      CHECK(omp_in_final() && omp_in_explicit_task());
    }
#pragma omp task untied shared(parts)
    {
      parts++;
#pragma omp taskyield
      parts++;
    }
#pragma omp taskwait
    CHECK(value == 2 * (me + 1) && copied == me && parts == 2);
    CHECK(!omp_in_final() && !omp_in_explicit_task());
  }
}

static void task_loops(void) {
  int position[20], sum = 0, last = 0;
#pragma omp target map(sum, last)
  {
    int next = 0;
#pragma omp taskloop grainsize(5) firstprivate(next) lastprivate(last) shared(position)
    for (int i = 57; i >= 0; i -= 3) {
      position[(57 - i) / 3] = next++;
      last = i + 1;
    }
#pragma omp taskgroup task_reduction(+ : sum)
    for (int i = 1; i <= 4; i++) {
#pragma omp task in_reduction(+ : sum)
      sum += i;
    }
#pragma omp taskloop num_tasks(3) reduction(+ : sum)
    for (int i = 0; i < 10; i++)
      sum += 100;
  }
  CHECK(sum == 1010 && last == 1);
  for (int i = 0; i < 20; i++)
    CHECK_EQ(position[i], i % 5);
}

static void allocators(int exhaust) {
#pragma omp target parallel num_threads(3)
  {
    omp_alloctrait_t traits[] = {{omp_atk_alignment, 256}, {omp_atk_fallback, omp_atv_abort_fb}};
    omp_allocator_handle_t aligned = omp_init_allocator(omp_default_mem_space, 2, traits);
    int *values = omp_calloc(10, sizeof *values, aligned);
    CHECK((uintptr_t)values % 256 == 0 && values[9] == 0);
    values[9] = omp_get_thread_num();
    values = omp_realloc(values, 100000, aligned, aligned);
    CHECK((uintptr_t)values % 256 == 0 && values[9] == omp_get_thread_num());
    omp_free(values, aligned);
    CHECK(omp_alloc(SIZE_MAX / 2, omp_default_mem_alloc) == NULL);
    CHECK(omp_alloc(0, omp_default_mem_alloc) == NULL);
    if (exhaust)
      CHECK(omp_alloc(SIZE_MAX / 2, aligned));
    omp_destroy_allocator(aligned);

    // More than the heap holds, unless freeing works.
    for (int i = 0; i < 100; i++) {
      char *large = omp_alloc(3 << 20, omp_large_cap_mem_alloc);
      CHECK(large);
      omp_free(large, omp_large_cap_mem_alloc);
    }
  }
}
#endif

// All blocks are alive at the barrier, so any overlap shows.
static void heap(void) {
#pragma omp target teams num_teams(TEAMS) thread_limit(THREADS)
#pragma omp parallel
  {
    int id = omp_get_team_num() * THREADS + omp_get_thread_num(), count = 1 + id * 7 % 400;
    volatile int *block = malloc((size_t)count * sizeof *block);
    CHECK(block && (uintptr_t)block % 16 == 0);
    for (int i = 0; i < count; i += 3)
      block[i] = id;
#pragma omp barrier
    for (int i = 0; i < count; i += 3)
      CHECK_EQ(block[i], id);
    free((void *)block);
  }
}

int main(int argc, char **argv) {
  heap();
#if OWN_RUNTIME
  critical_sections();
  // The lanes of an AMD wave cannot wait for each other.
  locks(TEST_TARGET == TEST_AMD && !test_mode(argc, argv, "contended") ? 64 : 1);
  tasks();
  task_loops();
  allocators(test_mode(argc, argv, "exhausted"));
#else
  (void)argc, (void)argv;
#endif
  return test_finish();
}
