// Tells the CPU device which regions are `ompx_bare`; clang's x86 code does not show it.
//
// Macros expand in pragmas, so the clause brings a map with it. That map is empty, moves nothing
// and is no parameter of the kernel. The host knows it by modifiers that mean nothing together.
#ifndef OMPWARP_ARCH_CPU_BARE_H
#define OMPWARP_ARCH_CPU_BARE_H

#if defined(_OPENMP) && !defined(__ASSEMBLER__)
static char ompw_bare_marker[1] __attribute__((unused));
// clang-format off
#define ompx_bare ompx_bare map(always, close, ompx_hold, alloc : ompw_bare_marker[0 : 0])
// clang-format on
#endif

#endif
