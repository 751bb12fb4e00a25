// The dependencies that the hardware leaves to software.

#ifndef AMDSIM_HAZARDS_RULES_H
#define AMDSIM_HAZARDS_RULES_H

#include "hazards/profile.h"

#include <stddef.h>
#include <stdint.h>

/// An instruction of any of these kinds, with a register in any of these roles. Two sides must
/// share such a register, unless they name no roles.
typedef struct Side {
  unsigned kinds;
  unsigned roles;
} Side;

/// This many instructions of any of these kinds, between the two sides.
typedef struct Gap {
  unsigned count;
  unsigned kinds;
} Gap;

enum { MAX_GAPS = 3 };

/// What must stand between the two sides.
typedef struct Cure {
  const char *text;
  Gap gaps[MAX_GAPS]; ///< Any one of them is enough.
  /// Without a text: the wait states for each timing of the first side, which is an MFMA.
  uint8_t wait_states[TIMINGS];
} Cure;

typedef enum Condition {
  ALWAYS,
  IF_OPCODES_DIFFER,
  IF_SAME_REGISTERS,
  IF_REGISTERS_DIFFER, ///< They overlap, but are not the same.
  UNLESS_AFTER_DOT,
  /// At any earlier time, the vector ALU has read the aligned pair that holds the first side's
  /// result.
  IF_VALU_HAS_READ,
} Condition;

typedef struct Rule {
  const char *name;
  unsigned chips;
  Side first;
  Side second;
  Cure cure;
  Condition condition;
} Rule;

extern const Rule rules[];
extern const size_t rule_count;

#endif
