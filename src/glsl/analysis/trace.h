// What a pair of stages draws, in terms of its inputs: which of them reach the screen, and how UVs and alpha
// are used on the way. The result does not show the syntax tree, so its users need not know it.
#pragma once

#include "base/map.h"
#include "glsl/analysis/dependence.h"
#include "glsl/parse/ast.h"

#define SPRITE_TEXTURE "cc_spriteTexture"

typedef enum { TRACED_ATTRIBUTE, TRACED_SAMPLER, TRACED_LOCAL, TRACED_ENGINE } TracedKind;

// An attribute, a sampler, a member of `CCLocal`, or the camera's position or matrices.
typedef struct {
    TracedKind kind;
    Atom name;
    InputSet bit;
    Origin declared, first_read;
} TracedInput;

typedef struct {
    const TracedInput *sampler;
    Origin origin; // when the engine's code reads, of the author's call that leads there
    Dependence coordinates[2];
} TextureRead;

typedef struct {
    VEC(const TracedInput *) inputs; // that `main` reads
    VEC(TextureRead) reads;
    Dependence position, colour, alpha;
    Dependence discard; // what decides it; not set when there is none
    Dependence picture; // all of a pixel: the last three together
    Origin local_block; // where `CCLocal` is declared; without a source when it is not
} Trace;

// `uniforms` maps the atom of a uniform's name to its Value, with NAN for what is not known. Returns NULL for
// a program that is too large to follow.
const Trace *trace_program(Arena *arena, const Unit *vertex, const Unit *fragment, const Map *uniforms);
// The input of that name, if it is one of `among`. Otherwise NULL.
const TracedInput *trace_input(const Trace *trace, const char *name, InputSet among);

// The inputs that change what is drawn.
static inline InputSet trace_effective_inputs(const Trace *trace) {
    return trace->position.inputs | trace->picture.inputs;
}
