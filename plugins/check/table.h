// A hash table from two words to one, which is emptied in constant time. All zeros is an empty one.
#ifndef OMPWARP_PLUGINS_CHECK_TABLE_H
#define OMPWARP_PLUGINS_CHECK_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct ompw_table {
  struct ompw_row *rows;
  size_t room, count;
  uint64_t generation;
} ompw_table;

// 0 for a key that has no value.
uint64_t ompw_look_up(const ompw_table *table, uint64_t first, uint64_t second);
// Where the key's value is, until the next call of this.
uint64_t *ompw_entry(ompw_table *table, uint64_t first, uint64_t second);
void ompw_empty(ompw_table *table);

#endif
