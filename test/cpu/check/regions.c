// --check on plain OpenMP regions and on queues, each with a fault and without it.
// RUN: %cc --check %s -o %t
// RUN: %run %t sound
// RUN: %run --stops --prints '`nowait` lets the two regions overlap' %t broken
// RUN: %run OMPWARP_SEED=7 %t sound
// RUN: %judge %t broken
// RUN: env OMPWARP_SEED=7 OMPWARP_WARP_SIZE=64 %judge %t broken
//
// RUN: %run --stops --prints "race: .* mapped data 'guarded'" \
// RUN:   --prints "unwritten memory: this read of byte 4 of .*'partly'" OMPWARP_STRICT=1 %t sound
// RUN: %run --stops --prints "STRICT is 'yes'; it must" OMPWARP_STRICT=yes %t sound
// RUN: %cc -c %s -o %t.o && %cc --check %t.o -o %t.unchecked 2>&1 | grep 'go unchecked'
// RUN: not %cc --check -fsanitize=address %s -o %t.never 2>&1 | grep 'one at a time'
// RUN: not env OMPWARP_NO_PLUGIN=1 %cc --check %s -o %t.never 2>&1 | grep 'needs .* plugins'
// clang-format off: the comments are tied to their lines
#include "test.h"
#include <ompwarp.h>
#include <stdlib.h>

enum { COUNT = 1024 };
static int sound;
static int values[COUNT + 1];

#pragma omp begin declare target
static int table[8];
#pragma omp end declare target

static void loops(void) {
  int step = !sound, sum = 0, temporary = 0;
#pragma omp target teams distribute parallel for map(values)
  for (int i = 0; i < COUNT; i++)
    values[i] = values[i + step] + i; // finds: race.* mapped data 'values' .* at @ by

#pragma omp target teams distribute parallel for reduction(+ : sum) map(temporary)
  for (int i = 0; i < COUNT; i++) {
    sum += 1;
    if (step)
      temporary += i; // finds: race.* 'temporary' .* use a reduction
  }
  CHECK_EQ(sum, COUNT);

  // A GPU has no barrier between a team's chunks.
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(64) map(values)
  for (int i = 0; i < 128; i++)
    if (i < 64)
      values[i] = i; // at: early_chunk
    else
      values[i] = step ? values[127 - i] : 0; // finds: race.* @early_chunk

  int last = 0;
#pragma omp target teams distribute parallel for lastprivate(last) num_teams(2) map(last)
  for (int i = 0; i < 1000; i++)
    last = i;
  CHECK_EQ(last, 999);
}

static void team_variables(void) {
  int waits = sound, result = 0;
#pragma omp target teams num_teams(3) thread_limit(64) map(values)
  {
    int local[64] = {0};
#pragma omp parallel
    {
#pragma omp for nowait
      for (int i = 0; i < 64; i++)
        local[i] = i + 1; // finds: race.* the variable 'local' .* @single
      if (waits) {
#pragma omp barrier
      }
#pragma omp single
      values[omp_get_team_num()] = local[63]; // at: single
    }
  }

#pragma omp target teams num_teams(3) map(result)
  if (!waits || omp_get_team_num() == 0)
    result = omp_get_team_num(); // finds: race.* 'result' .* No barrier orders teams
}

static void exclusion(void) {
  int guarded = 0, locked = 0, is_sound = sound;
#pragma omp target teams distribute parallel for map(guarded)
  for (int i = 0; i < COUNT; i++)
    if (is_sound || i != 5) {
#pragma omp critical
      guarded++; // at: usual
    } else {
#pragma omp critical(other)
      guarded++; // finds: race.* @usual
    }
  CHECK_EQ(guarded, COUNT);

#pragma omp target map(locked)
  {
    omp_lock_t lock;
    omp_init_lock(&lock);
#pragma omp parallel num_threads(64)
    if (!is_sound && omp_get_thread_num() == 0) {
      CHECK(locked < 64); // at: unlocked
    } else {
      omp_set_lock(&lock);
      locked++; // finds: race.* @unlocked
      omp_unset_lock(&lock);
    }
  }
}

static void flags(void) {
  int flag = 0, message = 0, is_sound = sound;
#pragma omp target teams num_teams(2) map(flag, message)
#pragma omp parallel num_threads(1)
  if (omp_get_team_num() == 0) {
    message = 42; // at: message
    if (is_sound) {
#pragma omp flush
    }
#pragma omp atomic write
    flag = 1;
  } else {
    for (int seen = 0; !seen;) {
#pragma omp atomic read acquire
      seen = flag;
    }
    CHECK_EQ(message, 42); // finds: race.* @message .* flag written at
  }
}

static void across_grid(int *data, int syncs) {
  unsigned rank = ompw_block_idx().x * 64 + ompw_thread_rank();
  for (int round = 0; round < 3; round++) {
    int seen = data[(rank + 64) % 512]; // at: neighbour
    if (syncs)
      ompw_group_sync(ompw_this_grid());
    data[rank] = seen + 1; // finds: race.* @neighbour
    ompw_group_sync(ompw_this_grid());
  }
}

static void maps(void) {
  int *array = calloc(COUNT, sizeof(int)), result = 0, partly[2], reach = sound ? 0 : 1;
#pragma omp target map(to : array[8 : 100]) map(result)
  result = array[107 + reach]; // finds: byte 400 of the mapped data 'array\[8 ?: ?100\]' .* longer section
#pragma omp target map(to : array[8 : 100]) map(result)
  result = array[8 - reach]; // finds: out of bounds.* byte -4 of
#pragma omp target map(result)
  result = table[7 + reach]; // finds: byte 32 of the variable 'table' \(32 bytes\)
#pragma omp target map(result)
  result = reach ? array[0] : 0; // finds: not device memory

  struct {
    int *inside;
  } holder = {array};
#pragma omp target map(to : holder) map(result)
  result = reach ? holder.inside[1] : 0; // finds: not device memory

#pragma omp target map(from : result)
  result = reach ? result + 1 : 0; // finds: unwritten memory.* 'result' .* `tofrom`
#pragma omp target data map(alloc : array[0 : COUNT])
  {
#pragma omp target update to(array[0 : COUNT - reach])
#pragma omp target map(result)
    result = array[COUNT - 1]; // finds: unwritten memory.* byte 4092 of the mapped data 'array
  }
#pragma omp target map(from : partly)
  partly[0] = 1;

  int *stale = NULL;
#pragma omp target data map(to : array[0 : COUNT])
  stale = omp_get_mapped_ptr(array, 0);
#pragma omp target is_device_ptr(stale) map(result)
  result = reach ? *stale : 0; // finds: use after free.* 'array.* has unmapped it

  // Large memory takes another way.
  size_t size = (size_t)1 << 32;
  char *large = omp_target_alloc(size, 0);
#pragma omp target is_device_ptr(large) map(result)
  {
    large[size - 1] = 1;
    result = large[size - 1 - reach]; // finds: unwritten memory.* byte 4294967294 of
    result = large[size - 1 + reach * (size / 2)]; // finds: out of bounds
  }
  omp_target_free(large, 0);
  free(array);
}

static void produce(int *data) { data[ompw_thread_rank()] = 1; } // at: produced
static void by_event(int *data) { CHECK(data[0] < 2); } // finds: race.* @produced .* different queues
static void by_wait(int *data) { CHECK(data[0] < 2); }  // finds: race.* write by ompw_copy_on at @copied
static void by_fill(int *data) { CHECK(data[0] < 2); } // finds: race.* write by ompw_fill_on at @fill

static void queues(void) {
  int *data = omp_target_alloc(COUNT * sizeof(int), 0), result = 0;
  ompw_queue first = ompw_queue_create(0), second = ompw_queue_create(0), third = ompw_queue_create(0);
  ompw_fill_on(first, data, 0, COUNT * sizeof(int));
  ompw_queue_wait(first);
  OMPW_LAUNCH_COOPERATIVE(across_grid, 8, 64, 0, data, sound);
  ompw_fill_on(first, data, 0, COUNT * sizeof(int));
  ompw_queue_wait(first);

  // The order passes through a third queue.
  OMPW_LAUNCH_ON(first, produce, 1, 32, 0, data);
  ompw_queue_after(third, ompw_queue_mark(first));
  if (sound)
    ompw_queue_after(second, ompw_queue_mark(third));
  OMPW_LAUNCH_ON(second, by_event, 1, 32, 0, data);
  ompw_queue_wait(third);
  ompw_queue_wait(second);

  OMPW_LAUNCH_ON(first, by_wait, 1, 32, 0, data);
  if (sound)
    ompw_queue_wait(first);
  ompw_copy_on(second, data, &result, sizeof result); // at: copied
  ompw_queue_wait(second);
  ompw_queue_wait(first);

  ompw_fill_on(first, data, 0, sizeof(int)); // at: fill
  OMPW_LAUNCH_ON(sound ? first : second, by_fill, 1, 32, 0, data);
  ompw_queue_wait(first);
  ompw_queue_wait(second);
  ompw_copy_on(first, data + COUNT - sound, &result, sizeof result); // finds: out of bounds: this write of 4 bytes at byte 4096
  ompw_queue_wait(first);
}

static void tasks(void) {
  int cells[4] = {0};
#pragma omp target data map(cells)
  {
#pragma omp target nowait
    cells[0] = 1; // at: loose
    if (sound) {
#pragma omp taskwait
    }
#pragma omp target
    cells[1] = cells[0]; // either: @loose
#pragma omp taskwait

#pragma omp target nowait depend(out : cells)
    cells[2] = cells[0];
#pragma omp target nowait depend(in : cells)
    cells[3] = cells[2];
#pragma omp taskwait
  }
  CHECK_EQ(cells[3], 1);
}

int main(int argc, char **argv) {
  sound = test_mode(argc, argv, "sound");
  loops();
  team_variables();
  exclusion();
  flags();
  maps();
  queues();
  tasks();
  return sound ? test_finish() : 0;
}
