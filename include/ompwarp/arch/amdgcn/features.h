// What each AMD GPU has. No other file tests for a generation.
#ifndef OMPWARP_ARCH_AMDGCN_FEATURES_H
#define OMPWARP_ARCH_AMDGCN_FEATURES_H

#if defined(__gfx908__)
#define OMPW_AMD_GFX 908
#elif defined(__gfx90a__)
#define OMPW_AMD_GFX 910
#elif defined(__gfx942__) || defined(__gfx950__)
#define OMPW_AMD_GFX 940
#elif defined(__GFX10__) && !defined(__gfx1010__) && !defined(__gfx1011__) && \
    !defined(__gfx1012__) && !defined(__gfx1013__)
#define OMPW_AMD_GFX 1000
#elif defined(__GFX11__)
#define OMPW_AMD_GFX 1100
#elif defined(__gfx1200__) || defined(__gfx1201__)
#define OMPW_AMD_GFX 1200
#else
#error "ompwarp does not know this AMD GPU: ompwarp-cc --help lists those that it does"
#endif

// Waves of 64 lanes, not 32.
#define OMPW_AMD_HAS_WAVE64 (OMPW_AMD_GFX < 1000)
// DPP that shifts the whole wave, and that broadcasts from one row to the next.
#define OMPW_AMD_HAS_WAVE_DPP (OMPW_AMD_GFX < 1000)
// v_permlane16, v_permlanex16 and DPP's row_xmask.
#define OMPW_AMD_HAS_PERMLANE (OMPW_AMD_GFX >= 1000)
// DPP on instructions of three sources.
#define OMPW_AMD_HAS_VOP3_DPP (OMPW_AMD_GFX >= 1100)

// The result of a transcendental needs s_waitcnt_depctr before it is read.
#define OMPW_AMD_HAS_TRANSCENDENTAL_HAZARD (OMPW_AMD_GFX == 1100)

// s_round_mode.
#define OMPW_AMD_HAS_ROUND_MODE (OMPW_AMD_GFX >= 1000)
// v_dot4_i32_iu8, in the place of v_dot4_i32_i8.
#define OMPW_AMD_HAS_MIXED_DOT4 (OMPW_AMD_GFX >= 1100)

// v_mfma.
#define OMPW_AMD_HAS_MFMA (OMPW_AMD_GFX < 1000)
// On double, and on 16 values of bfloat16.
#define OMPW_AMD_HAS_MFMA_F64 (OMPW_AMD_GFX == 910 || OMPW_AMD_GFX == 940)
// On 32 bytes, in the place of 16.
#define OMPW_AMD_HAS_MFMA_LONG_I8 (OMPW_AMD_GFX == 940)
// v_wmma.
#define OMPW_AMD_HAS_WMMA (OMPW_AMD_GFX >= 1100)
// A lane holds a whole line of its operands, and so does the lane 16 further on.
#define OMPW_AMD_HAS_WHOLE_LINE_WMMA (OMPW_AMD_GFX == 1100)

// Every atomic instruction works on fine-grained memory, below system scope.
#define OMPW_AMD_HAS_FINE_GRAINED_ATOMICS (OMPW_AMD_GFX == 940 || OMPW_AMD_GFX >= 1200)
// global_atomic_add_f32 with a result.
#define OMPW_AMD_HAS_ATOMIC_ADD_F32 (OMPW_AMD_GFX != 908 && OMPW_AMD_GFX != 1000)
// It flushes subnormals.
#define OMPW_AMD_HAS_FLUSHING_ATOMIC_ADD (OMPW_AMD_GFX == 910)
// global_atomic_add_f64.
#define OMPW_AMD_HAS_ATOMIC_ADD_F64 (OMPW_AMD_GFX == 910 || OMPW_AMD_GFX == 940)

// An access names its scope with the bits sc0 and sc1.
#define OMPW_AMD_HAS_SCOPE_BITS (OMPW_AMD_GFX == 940)
// An access names its scope with `scope:`.
#define OMPW_AMD_HAS_SCOPE_FIELD (OMPW_AMD_GFX >= 1200)
// The bit dlc keeps an access out of the last-level cache.
#define OMPW_AMD_HAS_NO_ALLOCATE_BIT (OMPW_AMD_GFX == 1100)

// s_memtime, which counts cycles in 64 bits.
#define OMPW_AMD_HAS_MEMTIME (OMPW_AMD_GFX < 1100)
// A register that counts cycles in more than 20 bits.
#define OMPW_AMD_HAS_WIDE_CYCLE_REGISTER (OMPW_AMD_GFX >= 1200)
// A mode in which s_trap does nothing.
#define OMPW_AMD_HAS_IGNORED_TRAP (OMPW_AMD_GFX == 1100)

#endif
