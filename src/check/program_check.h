// Compiles one pass's program under a set of variants, on each back end, and reports each fault once with
// its smallest condition and its severity.
#pragma once

#include "check/job.h"
#include "variants/space.h"

typedef struct {
    const Job *job;
    Effect *effect;
    const Pass *pass;
    MacroSettings pins;
    SpaceKind kind;
    TargetSet targets;
    bool with_lints;
} ProgramCheck;

typedef struct {
    double variants;
    bool exhaustive;
} Coverage;

Coverage check_program(const ProgramCheck *check);
