// Finds the smallest condition under which a fault appears.
#pragma once

#include "variants/formula.h"
#include "variants/subject.h"

typedef struct {
    const Choice *witness; // has the fault, and meets the condition
    AxisList axes;         // these having the witness's values is enough; in the order of the space
} Reduction;

// `first` is a trial with the fault. Where the subject has been explored, no smaller condition exists.
// Elsewhere macros are dropped while the fault survives changing them, which takes more trials; `hazards`,
// which may be NULL, tells which changes to try.
// A condition that holds in a plain scene is preferred to any that needs an engine macro.
Reduction reduce_fault(Arena *arena, Subject *subject, const Circuit *hazards, const Trial *first,
                       uint64_t fault);
