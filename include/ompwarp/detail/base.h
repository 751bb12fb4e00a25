// What every ompwarp header builds on: function attributes, call sites and the shared types.
#ifndef OMPWARP_BASE_H
#define OMPWARP_BASE_H

#ifndef __clang__
#error "ompwarp needs clang: build with ompwarp-cc or ompwarp-c++"
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../abi/broken.h"
#include "../arch/features.h"

#define OMPW_VERSION_MAJOR 0
#define OMPW_VERSION_MINOR 1
#define OMPW_VERSION_PATCH 0

// A build system took the flags for optimised code, which with LLVM 19 include LTO.
#if defined(OMPW_NEEDS_OPTIMISATION) && defined(OMPW_ARCH_GPU) && !defined(__OPTIMIZE__)
#error "LLVM 19's LTO breaks unoptimised GPU code: add -O2, or build with ompwarp-cc or LLVM 22"
#endif

// The wrappers and the configuration files define this, as 0 if the user knows that they are
// absent.
#if !defined(OMPW_PLUGINS) && defined(OMPW_ARCH_GPU)
#pragma message("ompwarp's compiler plugins are not loaded, so LLVM's bugs stay unrepaired: use " \
                "ompwarp-cc or pkg-config's flags, or accept that with -DOMPW_PLUGINS=0")
#endif

// OMPW_INLINE marks primitives and helpers, and OMPW_METHOD those of classes. At -O0 they stay
// calls, so that a debugger can step.
#ifdef __OPTIMIZE__
#define OMPW_INLINE static inline __attribute__((always_inline, unused))
#define OMPW_METHOD __attribute__((always_inline))
#else
#define OMPW_INLINE static inline __attribute__((unused))
#define OMPW_METHOD
#endif

// Overloading gives C optional arguments and one name for several types.
#define OMPW_OVERLOADED OMPW_INLINE __attribute__((overloadable))
// Marks a public function. Its mangled name leaves the plain one to the symbol in libompwarp.a.
#define OMPW_API OMPW_OVERLOADED

#define OMPW_PRAGMA(...) _Pragma(#__VA_ARGS__)
#define OMPW_UNPACK(...) __VA_ARGS__

#ifdef __cplusplus
#define OMPW_EXTERN extern "C"
#define OMPW_STATIC_ASSERT static_assert
#else
#define OMPW_EXTERN extern
#define OMPW_STATIC_ASSERT _Static_assert
#endif

// Where the user's code made a call. Messages name it, and the CPU device tells barriers by it.
typedef struct ompw_site {
  const char *file;
  unsigned line, column;
} ompw_site;

// OMPW_SITE is the last parameter of a public function that needs its caller's position. C++ fills
// it in as a default argument; in C a macro of the function's name does, at the end of the
// header. The library passes its own site on past that macro: (ompw_syncthreads)(site).
#ifdef __cplusplus
#define OMPW_HERE (ompw_site{__builtin_FILE(), __builtin_LINE(), __builtin_COLUMN()})
#define OMPW_SITE ompw_site site = OMPW_HERE
#else
#define OMPW_HERE ((ompw_site){__builtin_FILE(), __builtin_LINE(), __builtin_COLUMN()})
#define OMPW_SITE ompw_site site
#endif

// One bit for each lane of a warp, lane 0 lowest.
typedef unsigned long long ompw_mask;
#define OMPW_FULL_MASK (~0ULL)

typedef enum ompw_target {
  OMPW_TARGET_HOST, // host code, and a region that fell back to the initial device
  OMPW_TARGET_CPU,  // the CPU device
  OMPW_TARGET_NVIDIA,
  OMPW_TARGET_AMD,
} ompw_target;

typedef enum ompw_order {
  OMPW_RELAXED = __ATOMIC_RELAXED,
  OMPW_ACQUIRE = __ATOMIC_ACQUIRE,
  OMPW_RELEASE = __ATOMIC_RELEASE,
  OMPW_ACQ_REL = __ATOMIC_ACQ_REL,
  OMPW_SEQ_CST = __ATOMIC_SEQ_CST,
} ompw_order;

// The threads that an atomic or a fence synchronises with.
typedef enum ompw_scope {
  OMPW_SCOPE_SYSTEM = __MEMORY_SCOPE_SYSTEM,
  OMPW_SCOPE_DEVICE = __MEMORY_SCOPE_DEVICE,
  OMPW_SCOPE_BLOCK = __MEMORY_SCOPE_WRKGRP,
} ompw_scope;

// How a reduction or a scan combines two values.
typedef enum ompw_op {
  OMPW_OP_ADD,
  OMPW_OP_MIN,
  OMPW_OP_MAX,
  OMPW_OP_AND,
  OMPW_OP_OR,
  OMPW_OP_XOR,
} ompw_op;

#endif
