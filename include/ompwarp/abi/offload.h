// The structures that clang passes to libomptarget, as far as the library reads them. Each archive
// is built by the clang that it serves.
#ifndef OMPWARP_ABI_OFFLOAD_H
#define OMPWARP_ABI_OFFLOAD_H

#include "kernel.h"
#include "versions.h"

#include <stddef.h>

// A kernel or a device variable.
typedef struct ompw_offload_entry {
#if OMPW_LLVM_HAS_VERSIONED_ENTRIES
  uint64_t reserved;
  uint16_t version, kind;
  uint32_t flags;
  const void *address;
  const char *name;
  uint64_t size, data;
  const void *auxiliary_address;
#else
  const void *address;
  const char *name;
  size_t size;
  int32_t flags, data;
#endif
} ompw_offload_entry;

typedef struct ompw_offload_image {
  const unsigned char *start, *end;
  const ompw_offload_entry *entries, *entries_end;
} ompw_offload_image;

// All device code of one executable or shared library.
typedef struct ompw_offload_descriptor {
  int32_t image_count;
  const ompw_offload_image *images;
  const ompw_offload_entry *entries, *entries_end;
} ompw_offload_descriptor;

// The container that an image may come in.
typedef struct ompw_offload_binary {
  uint32_t magic, version;
  uint64_t size, entry_offset, entry_size;
} ompw_offload_binary;
typedef struct ompw_offload_binary_entry {
  uint16_t image_kind, offload_kind;
  uint32_t flags;
  uint64_t string_offset, string_count, image_offset, image_size;
} ompw_offload_binary_entry;
#define OMPW_OFFLOAD_BINARY_MAGIC 0xad10ff10U
enum { OMPW_OFFLOAD_BINARY_VERSION = OMPW_LLVM < 23 ? 1 : 2 };

// Its first seven members also serve for the maps of a data construct.
typedef struct ompw_offload_arguments {
  uint32_t version, count;
  void **bases, **pointers;
  int64_t *sizes, *types;
  void **names, **mappers;
  uint64_t trip_count, flags;
  uint32_t teams[3], threads[3];
  uint32_t dynamic_shared;
} ompw_offload_arguments;
// From version 4 on, the list ends with a literal in the place of the launch environment.
enum { OMPW_OFFLOAD_ARGUMENTS_VERSION = OMPW_LLVM < 23 ? 3 : 5 };
enum { OMPW_OFFLOAD_FLAG_NOWAIT = 1 };
// Bits of an argument's type.
enum {
  OMPW_OFFLOAD_TYPE_TO = 0x1,
  OMPW_OFFLOAD_TYPE_FROM = 0x2,
  OMPW_OFFLOAD_TYPE_ALWAYS = 0x4,
  OMPW_OFFLOAD_TYPE_DELETE = 0x8,
  OMPW_OFFLOAD_TYPE_POINTEE = 0x10, // the base is the address of a pointer, to be attached
  OMPW_OFFLOAD_TYPE_PARAMETER = 0x20,
  OMPW_OFFLOAD_TYPE_RETURN = 0x40, // use_device_ptr
  OMPW_OFFLOAD_TYPE_PRIVATE = 0x80,
  OMPW_OFFLOAD_TYPE_LITERAL = 0x100,
  OMPW_OFFLOAD_TYPE_IMPLICIT = 0x200,
  OMPW_OFFLOAD_TYPE_PRESENT = 0x1000,
  OMPW_OFFLOAD_TYPE_ATTACH = 0x4000, // it maps nothing, and attaches what others have just mapped
  OMPW_OFFLOAD_TYPE_FIRSTPRIVATE =
      OMPW_OFFLOAD_TYPE_TO | OMPW_OFFLOAD_TYPE_PRIVATE | OMPW_OFFLOAD_TYPE_PARAMETER,
  // always, close and hold: the empty map that <ompwarp/arch/cpu/bare.h> adds to a bare region.
  OMPW_OFFLOAD_TYPE_BARE_MARKER = 0x2404,
};
// The bits from here up hold 1 + the index of the argument that this one is a member of.
enum { OMPW_OFFLOAD_MEMBER_SHIFT = 48 };

// The head of the task that a `nowait` construct becomes.
typedef struct ompw_offload_task {
  void *shared;
  int32_t (*body)(int32_t thread, struct ompw_offload_task *task);
  int32_t part;
  int32_t (*destructors)(int32_t thread, struct ompw_offload_task *task);
  int64_t priority;
} ompw_offload_task;
enum { OMPW_OFFLOAD_TASK_HAS_DESTRUCTORS = 8 };

// One item of a `depend` clause.
typedef struct ompw_dependence {
  intptr_t address;
  size_t size;
  uint8_t kind;
} ompw_dependence;
enum { OMPW_DEPENDENCE_IN = 1, OMPW_DEPENDENCE_OUT = 2 };

#endif
