// How many texture reads, arithmetic operations and loop iterations one run of a stage makes.
#pragma once

#include "glsl/analysis/trip_count.h"

// Of the ways through some code, the costliest counts. A loop of unknown length counts once.
typedef struct {
    double texture_reads;
    double iterations;         // of all loops, nested ones multiplied, if none is left early
    double certain_iterations; // those that happen whatever the input
    bool may_discard;
    double arithmetic; // as glsl/analysis/arithmetic.h counts it
} Cost;

typedef struct {
    const Stmt *loop;
    Trips trips;
    Cost cost; // of running the whole loop once
} LoopCost;

typedef struct {
    Cost total;          // of `main`
    VEC(LoopCost) loops; // those that `main` can reach; in each function, inner before outer
} StageCost;

// The unit must be `parsed`. The first leaves out the arithmetic, which takes longer to count.
StageCost stage_cost(Arena *arena, const Unit *unit, const Assumptions *uniforms);
StageCost stage_cost_with_arithmetic(Arena *arena, const Unit *unit);
// A quick upper bound on the reads of `main`, if no loop ran more than once.
double texture_reads_without_loops(Arena *arena, const Unit *unit);
// Texture reads and arithmetic as one number, by which stages are ranked.
double cost_score(Cost cost);
// A count with commas between its thousands.
char *count_text(Arena *arena, double count);
