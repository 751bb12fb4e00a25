// One switch for each fault of LLVM or CUDA: true for the versions that have it. A range stays open
// until a version has passed the fault's canary (docs/internals/upstream-bugs.md).
// The wrappers evaluate these too, so each test stays on one line, with no operators but && and ||.
#ifndef OMPWARP_ABI_BROKEN_H
#define OMPWARP_ABI_BROKEN_H

#include "versions.h"

// clang

// With -g, the shared variables of a region are `restrict`.
#define OMPW_BROKEN_DEBUG_RESTRICT (OMPW_LLVM >= 19)
// In an SPMD kernel, every thread of the last team copies out a combined loop's `lastprivate`.
#define OMPW_BROKEN_COMBINED_LASTPRIVATE (OMPW_LLVM >= 19)
// A generic kernel's bound on threads leaves no room for the warp of its sequential part.
#define OMPW_BROKEN_GENERIC_WIDTH (OMPW_LLVM >= 19)
// A reduction moves the last bytes of a variable wrongly, and overstates its alignment.
#define OMPW_BROKEN_REDUCTION_PIECES (OMPW_LLVM >= 19)
// A worksharing scan has a buffer for each thread, and leaves out the variable's first value.
#define OMPW_BROKEN_SCANS (OMPW_LLVM >= 19)
// Arrays of variable length are refused for NVIDIA, and overrun an unchecked stack on AMD.
#define OMPW_BROKEN_VARIABLE_ARRAYS (OMPW_LLVM >= 19)
// A reduction of such an array gives invalid IR.
#define OMPW_BROKEN_VARIABLE_REDUCTIONS (OMPW_LLVM >= 19)
// A firstprivate float complex number of a parallel region gives invalid IR.
#define OMPW_BROKEN_COMPLEX_CAPTURES (OMPW_LLVM >= 19)
// The bodies of regions are `norecurse`, which breaks nested regions on AMD.
#define OMPW_BROKEN_NESTED_NORECURSE (OMPW_LLVM < 20)
// Arithmetic in long double can reach a GPU's code generator, which crashes.
#define OMPW_BROKEN_LONG_DOUBLE (OMPW_LLVM >= 19)
// A constant array is mapped back from the device, into read-only memory.
#define OMPW_BROKEN_CONSTANT_MAPS (OMPW_LLVM >= 19)
// The host and a device give a private lambda different names.
#define OMPW_BROKEN_LAMBDA_NUMBERS (OMPW_LLVM >= 19)
// A device variable whose initialiser ends in zeros loses its offload entry.
#define OMPW_BROKEN_PARTIAL_TABLES (OMPW_LLVM >= 19)
// A member of a call's result in a target region is refused.
#define OMPW_BROKEN_CALL_MEMBERS (OMPW_LLVM >= 19)
// Kernels in private functions of one name are merged across files.
#define OMPW_BROKEN_PRIVATE_KERNELS (OMPW_LLVM >= 19)
// The link for NVIDIA gives an optimising ptxas full debug information, which it refuses.
#define OMPW_BROKEN_OPTIMISED_DEBUG (OMPW_LLVM >= 20)
// The lastprivate and linear scalars of a combined target construct do not come back to the host.
#define OMPW_BROKEN_LAST_VALUES (OMPW_LLVM >= 19)
// All teams, and all runs of a loop, share the state of lastprivate(conditional).
#define OMPW_BROKEN_CONDITIONAL_LASTPRIVATE (OMPW_LLVM >= 19)
// On GPUs, a private copy shares the memory of an original whose address is taken.
#define OMPW_BROKEN_PRIVATE_COPIES (OMPW_LLVM >= 19)
// The private copy of an array section is addressed from a base before it, which faults on AMD.
#define OMPW_BROKEN_SECTION_BASES (OMPW_LLVM >= 19)
// On GPUs, `target` around `teams loop` skips most iterations.
#define OMPW_BROKEN_TEAMS_LOOPS (OMPW_LLVM >= 19)
// On GPUs, `copyprivate` and nested `lastprivate` reach into the stack of another thread.
#define OMPW_BROKEN_STACK_LOCALS (OMPW_LLVM >= 19)
// The lanes of a `simd` loop share private arrays, though their accesses are marked independent.
#define OMPW_BROKEN_SIMD_ACCESSES (OMPW_LLVM >= 19)
// A `nowait` region reads a firstprivate aggregate when its task runs, and from the original.
#define OMPW_BROKEN_TASK_COPIES (OMPW_LLVM >= 19)

// The optimiser

// A bare kernel may be deleted if the address of one of its locals escapes.
#define OMPW_BROKEN_BARE_LOCALS (OMPW_LLVM < 20)
// In a kernel made SPMD, no barrier precedes the stores of thread 0.
#define OMPW_BROKEN_GUARDED_STORES (OMPW_LLVM >= 19)
// A call that writes through a pointer to a global may be deleted.
#define OMPW_BROKEN_ARGUMENT_EFFECTS (OMPW_LLVM >= 19)
// A load that may read several entries of a constant table gets the first.
#define OMPW_BROKEN_TABLE_ENTRIES (OMPW_LLVM < 22)
// On NVIDIA, a cast to local memory outlives the local copy.
#define OMPW_BROKEN_LOCAL_CASTS (OMPW_LLVM >= 20)
// On NVIDIA, a masked pointer whose address space is known crashes the code generator.
#define OMPW_BROKEN_POINTER_MASKS (OMPW_LLVM >= 19)
// The range of a min or max in one branch is applied to both.
#define OMPW_BROKEN_MINMAX_RANGES (OMPW_LLVM >= 19)
// Link-time optimisation breaks unoptimised code for NVIDIA.
#define OMPW_BROKEN_UNOPTIMISED_LTO (OMPW_LLVM < 20)
// libdevice is told to approximate sqrtf.
#define OMPW_BROKEN_PRECISE_SQRT (OMPW_LLVM >= 19)

// The code generators

// libdevice's products and sums stay apart where nvcc fuses them.
#define OMPW_BROKEN_LIBDEVICE_FMA (OMPW_LLVM >= 19)
// On GPUs, they crash or approximate where they would call the C library.
#define OMPW_BROKEN_LIBRARY_CALLS (OMPW_LLVM >= 19)
// On AMD, a load moves past a barrier or a fence into the branch that uses it.
#define OMPW_BROKEN_SUNK_LOADS (OMPW_LLVM >= 19)
// On NVIDIA, a function misreads a structure that it takes by value.
#define OMPW_BROKEN_VALUE_PARAMETERS (OMPW_LLVM < 21)
// On NVIDIA, a constant bfloat16 argument is garbled, or crashes them.
#define OMPW_BROKEN_BFLOAT16_ARGUMENTS (OMPW_LLVM < 21)
// On NVIDIA, an atomic on the stack may become an instruction that does not exist.
#define OMPW_BROKEN_LOCAL_ATOMICS (OMPW_LLVM >= 19)
// On x86, the fast instruction selector garbles a bfloat16 that a call returns.
#define OMPW_BROKEN_BFLOAT16_FAST_ISEL (OMPW_LLVM < 20)
// On CDNA, a DPP move is merged into a 64-bit instruction that cannot take one.
#define OMPW_BROKEN_DPP_MERGE_GFX9 (OMPW_LLVM < 22)
// The same from gfx1100 on.
#define OMPW_BROKEN_DPP_MERGE_GFX11 (OMPW_LLVM >= 20)
// On AMD, an `else` block with two ways in loses a value that costs nothing.
#define OMPW_BROKEN_ELSE_BLOCKS (OMPW_LLVM >= 22)
// On AMD, a non-temporal access is merged with a plain one in another branch, and loses its mark.
#define OMPW_BROKEN_NONTEMPORAL_MERGE (OMPW_LLVM >= 20)
// On RDNA, a permlane sinks into the branch that uses its result.
#define OMPW_BROKEN_PERMLANE_SINKING (OMPW_LLVM >= 19)
// On gfx1100, the code after a __builtin_trap is left unfinished, and the compiler crashes.
#define OMPW_BROKEN_SIMULATED_TRAP (OMPW_LLVM >= 20)
// On AMD, a callee may overwrite the base pointer of a function that has realigned its stack.
#define OMPW_BROKEN_ALIGNED_FRAMES (OMPW_LLVM >= 20)
// On AMD, a loop with a call gets a warning that it is not unrolled, before the link unrolls it.
#define OMPW_BROKEN_UNROLL_WARNINGS (OMPW_LLVM < 20)
// On AMD, spills of scalar registers overwrite inactive lanes.
#define OMPW_BROKEN_SCALAR_SPILLS (OMPW_LLVM < 20)

// libomptarget

// It ignores what CUDA 13 builds, and runs every region on the host.
#define OMPW_BROKEN_CUDA_13_IMAGES (OMPW_LLVM < 22)
// On AMD, small firstprivate aggregates are copied from memory that has been freed.
#define OMPW_BROKEN_SMALL_COPIES (OMPW_LLVM >= 19)
// It opens libomp.so without the program's run path.
#define OMPW_BROKEN_LIBOMP_SEARCH (OMPW_LLVM < 20)

// ptxas

// A store of the low bits of a floating-point result converts that number to an integer.
#define OMPW_BROKEN_NARROW_STORES (OMPW_CUDA >= 12000)
// add.s16x2 adds 0 in place of a constant if one half of the sum is unused.
#define OMPW_BROKEN_PACKED_CONSTANTS (OMPW_CUDA >= 12000)
// The result of redux.sync lands in the wrong half of a 64-bit value.
#define OMPW_BROKEN_REDUX_HIGH_HALF (OMPW_CUDA < 12060)

#endif
