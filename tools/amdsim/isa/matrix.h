// The dense matrix instructions: CDNA's MFMA and RDNA's WMMA.

#ifndef AMDSIM_ISA_MATRIX_H
#define AMDSIM_ISA_MATRIX_H

#include "isa/instruction.h"
#include "machine/wave.h"

/// The places of A, B and C among the sources, and in the lists of modifiers.
enum { MATRIX_A, MATRIX_B, MATRIX_C };

void run_matrix(Wave *wave, const Instruction *instruction);

#endif
