#include "hazards/checker.h"

#include "hazards/rules.h"
#include "machine/host.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The first side of a rule has run, and none of its gaps is complete.
typedef struct OpenHazard {
  const Instruction *first;
  unsigned rule;
  unsigned passed[MAX_GAPS];
} OpenHazard;

/// Never changed, so that its address stands for it. NULL has none.
struct OpenHazards {
  size_t count;
  unsigned references;
  OpenHazard each[];
};

Hazards *hazards_create(const Target *target, const Instruction *instruction) {
  Hazards *hazards = allocate_zeroed(sizeof(*hazards));
  hazards->profile = profile_of(target, instruction);
  return hazards;
}

void hazards_free(Hazards *hazards) {
  for (Passage *passage = hazards->passages, *next = NULL; passage; passage = next) {
    next = passage->next;
    if (passage->after && --passage->after->references == 0)
      free(passage->after);
    free(passage);
  }
  free(hazards);
}

static bool share_register(const Profile *a, unsigned a_roles, const Profile *b, unsigned b_roles) {
  for (const RegisterUse *x = a->uses; x != a->uses + a->use_count; ++x)
    for (const RegisterUse *y = b->uses; y != b->uses + b->use_count; ++y)
      if ((x->roles & a_roles) && (y->roles & b_roles) && (x->halves & y->halves) &&
          x->first < y->first + y->count && y->first < x->first + x->count)
        return true;
  return false;
}

static bool same_opcode(const Instruction *a, const Instruction *b) {
  return strncmp(a->location.text, b->location.text, strcspn(a->location.text, " ") + 1) == 0;
}

static bool same_registers(const Profile *a, unsigned a_roles, const Profile *b, unsigned b_roles) {
  for (const RegisterUse *x = a->uses; x != a->uses + a->use_count; ++x)
    for (const RegisterUse *y = b->uses; y != b->uses + b->use_count; ++y)
      if ((x->roles & a_roles) && (y->roles & b_roles) && x->first == y->first &&
          x->count == y->count)
        return true;
  return false;
}

static Gap gap_of(const Rule *rule, const Profile *first, unsigned index) {
  if (rule->cure.text || index > 0)
    return rule->cure.gaps[index];
  return (Gap){rule->cure.wait_states[first->timing], ANY_INSTRUCTION};
}

static bool opens(const Rule *rule, const Profile *profile, bool valu_has_read) {
  unsigned roles = rule->first.roles;
  if ((rule->condition == IF_VALU_HAS_READ && !valu_has_read) ||
      (rule->condition == UNLESS_AFTER_DOT && (profile->kinds & DOT_PRODUCT)))
    return false;
  return (profile->kinds & rule->first.kinds) && gap_of(rule, profile, 0).count > 0 &&
         (!roles || share_register(profile, roles, profile, roles));
}

static bool breaks(const OpenHazard *open, const Instruction *instruction) {
  const Rule *rule = &rules[open->rule];
  const Profile *first = &open->first->hazards->profile;
  const Profile *profile = &instruction->hazards->profile;
  if (!(profile->kinds & rule->second.kinds) ||
      (rule->condition == IF_OPCODES_DIFFER && same_opcode(open->first, instruction)))
    return false;
  bool same = same_registers(first, rule->first.roles, profile, rule->second.roles);
  if (rule->condition == (same ? IF_REGISTERS_DIFFER : IF_SAME_REGISTERS))
    return false;
  return !rule->first.roles ||
         share_register(first, rule->first.roles, profile, rule->second.roles);
}

static _Noreturn void report(const Wave *wave, const OpenHazard *open) {
  const Rule *rule = &rules[open->rule];
  unsigned count = gap_of(rule, &open->first->hazards->profile, 0).count;
  char wait_states[sizeof("255 wait states")];
  snprintf(wait_states, sizeof(wait_states), "%hhu wait state%s", (uint8_t)count,
           count == 1 ? "" : "s");
  wave_fault(wave, "hazard: %s: needs %s in between\n  after pc 0x%" PRIx64 ": %s", rule->name,
             rule->cure.text ? rule->cure.text : wait_states, open->first->location.address,
             open->first->location.text);
}

/// Counts an instruction towards the gaps, and returns whether the hazard is still open.
static bool outlasts(OpenHazard *open, const Profile *profile) {
  const Rule *rule = &rules[open->rule];
  const Profile *first = &open->first->hazards->profile;
  for (unsigned i = 0; i < MAX_GAPS; ++i) {
    Gap gap = gap_of(rule, first, i);
    if (!(profile->kinds & gap.kinds))
      continue;
    open->passed[i] += profile->wait_states;
    if (open->passed[i] >= gap.count)
      return false;
  }
  // LLVM pads only for the last MFMA that has touched an operand, although an earlier one of
  // another timing may take longer.
  if ((first->kinds & MFMA) && (profile->kinds & MFMA) && first->timing != profile->timing)
    return false;
  // What comes later depends on the instruction that has overwritten the register.
  return !share_register(first, rule->first.roles, profile, VECTOR_RESULT | SCALAR_RESULT);
}

/// Takes `fresh`, and returns the one copy of its contents that the instruction leaves.
static OpenHazards *unify(const Hazards *hazards, OpenHazards *fresh) {
  size_t bytes = fresh->count * sizeof(OpenHazard);
  OpenHazards *kept = fresh->count ? fresh : NULL;
  for (const Passage *passage = hazards->passages; passage; passage = passage->next) {
    OpenHazards *known = passage->after;
    if (known && known->count == fresh->count && memcmp(known->each, fresh->each, bytes) == 0)
      kept = known;
  }
  if (kept)
    ++kept->references;
  if (kept != fresh)
    free(fresh);
  return kept;
}

const Passage *hazards_add_passage(const Wave *wave, const Instruction *instruction,
                                   bool valu_has_read) {
  Hazards *hazards = instruction->hazards;
  const OpenHazards *before = wave->open_hazards;
  size_t count = before ? before->count : 0;
  OpenHazards *after =
      allocate_zeroed(sizeof(*after) + ((count + rule_count) * sizeof(OpenHazard)));
  for (size_t i = 0; i < count; ++i) {
    OpenHazard open = before->each[i];
    if (breaks(&open, instruction))
      report(wave, &open);
    if (outlasts(&open, &hazards->profile))
      after->each[after->count++] = open;
  }
  for (unsigned i = 0; i < rule_count; ++i)
    if ((rules[i].chips & wave->target->chip) && opens(&rules[i], &hazards->profile, valu_has_read))
      after->each[after->count++] = (OpenHazard){.first = instruction, .rule = i};

  Passage *passage = allocate_zeroed(sizeof(*passage));
  *passage = (Passage){before, valu_has_read, unify(hazards, after), hazards->passages};
  hazards->passages = passage;
  return passage;
}
