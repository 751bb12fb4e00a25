// The versions of the toolchain, and what each LLVM offers. Faults are in broken.h.
// The wrappers evaluate these too, so each test stays on one line, with no operators but && and ||.
#ifndef OMPWARP_ABI_VERSIONS_H
#define OMPWARP_ABI_VERSIONS_H

#define OMPW_LLVM __clang_major__
#define OMPW_LLVM_OLDEST 19
#define OMPW_LLVM_NEWEST 23
#if OMPW_LLVM < OMPW_LLVM_OLDEST || OMPW_LLVM > OMPW_LLVM_NEWEST
#error "ompwarp knows the ABIs of LLVM 19 to 23 only: compile with one of those (ompwarp-info)"
#endif

// As in cuda.h: 12040 for 12.4. The wrappers pass it; without them, assume the oldest.
#ifdef OMPW_CUDA_VERSION
#define OMPW_CUDA OMPW_CUDA_VERSION
#else
#define OMPW_CUDA 12000
#endif

// ompwarp supplies the GPU runtime and tunes plain OpenMP, which otherwise runs as LLVM runs it.
#define OMPW_LLVM_IS_TUNED (OMPW_LLVM >= 20)
// num_teams and thread_limit of a bare kernel take three dimensions.
#define OMPW_LLVM_HAS_3D_LAUNCH (OMPW_LLVM >= 20)
// A kernel for NVIDIA can have a size of clusters.
#define OMPW_LLVM_HAS_CLUSTERS (OMPW_LLVM >= 20)
// An offload entry has nine fields and starts with a zero, not five and an address.
#define OMPW_LLVM_HAS_VERSIONED_ENTRIES (OMPW_LLVM >= 20)
// Variadic functions work on GPUs. Otherwise clang packs printf's arguments as a struct.
#define OMPW_LLVM_HAS_GPU_VARARGS (OMPW_LLVM >= 20)
// A builtin reads the size of the dynamic shared memory on NVIDIA.
#define OMPW_LLVM_HAS_DYNAMIC_SHARED_SIZE (OMPW_LLVM >= 22)
// Parallel regions start with __kmpc_parallel_60, not _51.
#define OMPW_LLVM_HAS_PARALLEL_60 (OMPW_LLVM >= 22)
// Teams reduce through __kmpc_gpu_xteam_reduce_nowait, and the launch environment has other fields.
#define OMPW_LLVM_HAS_XTEAM_REDUCTION (OMPW_LLVM >= 23)
// NVIDIA's limits on a kernel are attributes of the function, not rows of nvvm.annotations.
#define OMPW_LLVM_HAS_NVVM_ATTRIBUTES (OMPW_LLVM >= 21)
// The device link runs each vendor's own linker, which takes its own flags.
#define OMPW_LLVM_HAS_VENDOR_LINKERS (OMPW_LLVM >= 20)
// In clang's syntax tree, the type of a pointer to a member has a qualifier and a class.
#define OMPW_LLVM_HAS_MEMBER_QUALIFIERS (OMPW_LLVM >= 21)
// The C++ interface for plugins is that of LLVM 22, with hooks in the code generator.
#define OMPW_LLVM_HAS_PLUGIN_API_22 (OMPW_LLVM >= 22)

#endif
