// Boolean formulas over the choices of a space, and the search for variants that satisfy them.
#pragma once

#include "variants/pairs.h"

// A node of the circuit, negative for its negation.
typedef int Formula;
enum { ALWAYS = 1, NEVER = -1 };

// The conjunction of two formulas, or with `left` 0 the statement "`axis` has at least choice `right`".
typedef struct {
    Formula left, right;
    size_t axis;
} Gate;

typedef struct {
    Arena *arena;
    const Space *space;
    VEC(Gate) gates;
    Formula *first_of_axis;
    Map conjunctions;
    VEC(Formula) goals;
    Map known_goals;
} Circuit;

Circuit circuit_new(Arena *arena, const Space *space);
Formula formula_choice(Circuit *circuit, size_t axis, Choice choice);
Formula formula_and(Circuit *circuit, Formula left, Formula right);

static inline Formula formula_or(Circuit *circuit, Formula left, Formula right) {
    return -formula_and(circuit, -left, -right);
}

// Asks for a variant in which the formula holds, if there is one.
void circuit_add_goal(Circuit *circuit, Formula goal);
// Adds variants, found by PicoSAT, until every goal that can hold does so in one of the list. Without
// `with_engine`, the engine's macros stay plain. New variants are allocated in `arena`.
void circuit_reach_goals(Arena *arena, const Circuit *circuit, bool with_engine, Variants *variants);
// Takes the goals that hold in all of `with` and in none of `without`, and gives each ANY_CHOICE of `variant`
// a value so that one of them fails. Returns false when that cannot be done.
bool circuit_avoid_goal(const Circuit *circuit, const Variants *with, const Variants *without,
                        Choice *variant);
