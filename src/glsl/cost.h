// How often loops run, and how many texture reads one run of a stage makes.
#pragma once

#include "glsl/constant.h"

typedef enum {
    TRIPS_UNKNOWN,
    TRIPS_COUNTED,
    TRIPS_ENDLESS, // its condition never turns false
} TripKind;

typedef struct {
    TripKind kind;
    double count;         // when counted
    bool may_leave_early; // through `break`, `return` or `discard`
} Trips;

// Constants are folded, and so are variables that keep a constant start. `uniforms` may give the values of
// uniforms, or be NULL.
Trips loop_trips(const Unit *unit, const Stmt *loop, const Assumptions *uniforms);

// Of two branches, the costlier counts. A loop of unknown length counts once.
typedef struct {
    double texture_reads;
    double iterations;         // of all loops, nested ones multiplied, if none is left early
    double certain_iterations; // those that happen whatever the input
    bool has_unknown_loop;
} Cost;

typedef struct {
    const Stmt *loop;
    Trips trips;
    Cost cost; // of running the whole loop once
} LoopCost;

typedef struct {
    Cost total;          // of `main`
    VEC(LoopCost) loops; // those that `main` can reach, inner before outer
} StageCost;

// The unit must be `parsed`.
StageCost stage_cost(Arena *arena, const Unit *unit, const Assumptions *uniforms);
// A count with commas between its thousands.
char *count_text(Arena *arena, double count);
