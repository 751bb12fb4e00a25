// Team-shared memory. Its variables have one address on each core, so the running team's values are
// moved there.
#ifndef OMPWARP_CPU_SCHED_SHARED_H
#define OMPWARP_CPU_SCHED_SHARED_H

#include "../base/team.h"

// The offset of a helper's copy.
ptrdiff_t ompw_cpu_own_shared(void);
void ompw_cpu_open_shared(void);
void ompw_cpu_poison_shared(unsigned earlier_teams);
void ompw_cpu_check_shared_bounds(const ompw_team *team);
void ompw_cpu_save_shared(ompw_team *team);
void ompw_cpu_restore_shared(const ompw_team *team);
// From a part of the running team's memory to that part of a saved copy.
ptrdiff_t ompw_cpu_saved_offset(const char *saved, bool is_dynamic);
void *ompw_cpu_in_saved(const char *saved, const void *address);
void ompw_cpu_poison_saved(char *saved);
bool ompw_cpu_is_saved_poison(const char *saved);

// `extern __shared__` arrays are this symbol.
extern char __ompw_dynamic_shared[];
bool ompw_cpu_in_shared(const volatile void *address);

#endif
