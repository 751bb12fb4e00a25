// What the library knows about a device's memory, so that a region can run without libomptarget.
#ifndef OMPWARP_PLUGINS_MAPS_H
#define OMPWARP_PLUGINS_MAPS_H

#include "../common/internal.h"

// Host memory, and where it is mapped to.
typedef struct ompw_range {
  const char *host;
  size_t size;
  char *device;
} ompw_range;

static inline bool ompw_overlap(ompw_range a, ompw_range b) {
  return (uintptr_t)a.host - (uintptr_t)b.host < b.size ||
         (uintptr_t)b.host - (uintptr_t)a.host < a.size;
}

// The memory of one of a construct's maps. A bare pointer counts as one byte.
static inline ompw_range ompw_range_of(const ompw_offload_arguments *maps, unsigned i) {
  return (ompw_range){maps->pointers[i], maps->sizes[i] > 0 ? (size_t)maps->sizes[i] : 1, NULL};
}

// Whether an argument is one that libomptarget looks up in its table.
static inline bool ompw_is_mapped(int64_t type) {
  return !(type &
           (OMPW_OFFLOAD_TYPE_LITERAL | OMPW_OFFLOAD_TYPE_PRIVATE | OMPW_OFFLOAD_TYPE_ATTACH)) &&
         (type & ~OMPW_OFFLOAD_TYPE_IMPLICIT) != OMPW_OFFLOAD_TYPE_BARE_MARKER;
}

// The index of the argument that this one is a member of.
static inline unsigned ompw_parent_of(int64_t type) {
  return (unsigned)((uint64_t)type >> OMPW_OFFLOAD_MEMBER_SHIFT) - 1;
}

// Whether it is the data of a firstprivate array descriptor, which must get the data's address.
// ompwarp-fc makes these, and libomptarget does not know them.
static inline bool ompw_is_described(const ompw_offload_arguments *maps, unsigned i) {
  int64_t type = maps->types[i];
  return ompw_is_mapped(type) && type & OMPW_OFFLOAD_TYPE_POINTEE && ompw_parent_of(type) < i &&
         maps->types[ompw_parent_of(type)] & OMPW_OFFLOAD_TYPE_PRIVATE;
}

// presence.c

typedef enum ompw_presence {
  OMPW_ABSENT,
  OMPW_STEADY,   // mapped until a data construct ends that
  OMPW_UNSTEADY, // in part, or in the hands of a construct in progress, or shared with the host
} ompw_presence;
// Sets the range's `device` if it is steady.
ompw_presence ompw_locate(ompw_device *device, ompw_range *range);

// What a construct in progress may map or unmap. It lives on that thread's stack.
typedef struct ompw_claim {
  struct ompw_claim *next;
  const ompw_device *device;
  ompw_range *ranges;
  size_t count;
} ompw_claim;
// Claims all of the maps, or those that are not steady.
void ompw_claim_maps(ompw_claim *claim, ompw_device *device, const ompw_offload_arguments *maps,
                     bool all);
void ompw_end_claim(ompw_claim *claim);

// The mapped data that the work on a queue uses.
enum { OMPW_LISTED_USES = 48 };
typedef struct ompw_uses {
  unsigned count;
  bool has_others; // than those in the list
  ompw_range ranges[OMPW_LISTED_USES];
} ompw_uses;

// links.c: the pointers that maps attach, and the array descriptors that they refresh.

// Whether the argument is such a descriptor, or the empty part before one.
bool ompw_is_descriptor(const ompw_offload_arguments *maps, unsigned i);
typedef enum ompw_link_state { OMPW_LINKED, OMPW_UNLINKED, OMPW_LINKED_OTHERWISE } ompw_link_state;
// Whether the device is known to have them as the maps would leave them.
ompw_link_state ompw_check_links(const ompw_device *device, const ompw_offload_arguments *maps);
// libomptarget has just applied these maps.
void ompw_note_links(const ompw_device *device, const ompw_offload_arguments *maps);
void ompw_forget_links(void);

// resolve.c. Each returns a launch in one allocation with its firstprivate data.

ompw_launch *ompw_copy_launch(const ompw_launch *launch);
// Here all arguments are literals or firstprivate, and the mapped data is added to `uses`. Returns
// NULL if libomptarget has more to do, and then `obstacle` says what.
ompw_launch *ompw_resolve(ompw_device *device, const ompw_launch *launch, ompw_uses *uses,
                          const char **obstacle);
// Whether that would only copy them: they are values, of which at most one is an aggregate.
bool ompw_is_resolved(const ompw_offload_arguments *maps);
// Sets the pointer that argument `i` of `maps` is based on, in the copy of its firstprivate parent.
void ompw_set_member(const ompw_offload_arguments *copy, const ompw_offload_arguments *maps,
                     unsigned i, void *value);

// described.c: maps the data of such descriptors, and returns a copy of the launch that
// libomptarget can run; NULL if it has none. The second function unmaps the data and frees the
// copy.
ompw_launch *ompw_map_described(const ompw_device *device, const ompw_launch *launch);
void ompw_unmap_described(const ompw_device *device, const ompw_launch *launch, ompw_launch *copy);

// data.c: the data constructs. Each waits for what it must follow, and calls libomptarget.

int ompw_begin_data(ompw_device *device, const ompw_ident *location,
                    const ompw_offload_arguments *maps);
int ompw_end_data(ompw_device *device, const ompw_ident *location,
                  const ompw_offload_arguments *maps);
// Waits for the work that uses an association which is about to end.
int ompw_forsake_data(ompw_device *device, const void *host);
// Counts those that may have unmapped something.
extern _Atomic unsigned long ompw_unmappings;

// allocations.c: the memory that the program has allocated for devices.

typedef struct ompw_allocation {
  char *start;
  size_t size;
  enum { OMPW_DEVICE_MEMORY, OMPW_PINNED_MEMORY, OMPW_MANAGED_MEMORY, OMPW_LOCKED_MEMORY } kind;
  int device;
  void *block; // what libomptarget gave; it starts earlier if this had to be aligned
} ompw_allocation;
void ompw_note_allocation(ompw_allocation allocation);
// By any address within it.
bool ompw_find_allocation(const void *address, ompw_allocation *found);
// Of the device's own memory.
size_t ompw_allocated_bytes(int device);
// By its start.
bool ompw_forget_allocation(const void *start, ompw_allocation *found);
// Whether one of a resolved launch's arguments points to memory that the host can read too.
bool ompw_reaches_host(const ompw_offload_arguments *arguments);

// libomptarget's, which has them under these names and in no header.
typedef void ompw_data_function(const ompw_ident *location, int64_t device, int32_t count,
                                void **bases, void **pointers, int64_t *sizes, int64_t *types,
                                void **names, void **mappers);
ompw_data_function __tgt_target_data_begin_mapper, __tgt_target_data_end_mapper,
    __tgt_target_data_update_mapper;
void *llvm_omp_target_alloc_host(size_t size, int device);
void *llvm_omp_target_alloc_shared(size_t size, int device);
void llvm_omp_target_free_host(void *memory, int device);
void llvm_omp_target_free_shared(void *memory, int device);
void *llvm_omp_target_lock_mem(void *memory, size_t size, int device);
void llvm_omp_target_unlock_mem(void *memory, int device);

#endif
