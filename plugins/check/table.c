// Open addressing. A row of an earlier generation is free.
#include "table.h"

#include "../common/internal.h"

#include <stdlib.h>

typedef struct ompw_row {
  uint64_t first, second, value, generation;
} row;

static row *find_row(const ompw_table *table, uint64_t first, uint64_t second) {
  const uint64_t golden = 0x9e3779b97f4a7c15U;
  uint64_t hash = (first ^ first >> 29) * golden + second;
  for (size_t at = (hash ^ hash >> 32) * golden >> 32;; at++) {
    row *found = &table->rows[at & (table->room - 1)];
    if (found->generation <= table->generation ||
        (found->first == first && found->second == second))
      return found;
  }
}

uint64_t ompw_look_up(const ompw_table *table, uint64_t first, uint64_t second) {
  const row *found = table->count ? find_row(table, first, second) : NULL;
  return found && found->generation > table->generation ? found->value : 0;
}

static void enlarge(ompw_table *table) {
  enum { FIRST_ROOM = 64 };
  ompw_table old = *table;
  table->room = 2 * old.room ?: FIRST_ROOM;
  table->rows = ompw_allocate(table->room, sizeof(row));
  for (size_t i = 0; i < old.room; i++)
    if (old.rows[i].generation > old.generation)
      *find_row(table, old.rows[i].first, old.rows[i].second) = old.rows[i];
  free(old.rows);
}

uint64_t *ompw_entry(ompw_table *table, uint64_t first, uint64_t second) {
  if (2 * table->count >= table->room)
    enlarge(table);
  row *found = find_row(table, first, second);
  if (found->generation <= table->generation) {
    *found = (row){first, second, 0, table->generation + 1};
    table->count++;
  }
  return &found->value;
}

void ompw_empty(ompw_table *table) {
  table->generation++;
  table->count = 0;
}
