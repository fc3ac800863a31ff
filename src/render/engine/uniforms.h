// The values of one pass's uniforms and samplers in one draw.
#pragma once

#include "effect/property.h"
#include "image/image.h"
#include "render/frame/pass_state.h"

typedef struct {
    Image image;
    Sampling sampling;
} Texture;

// Exactly one of `numbers` and `textures` is set. An array's elements follow each other without padding.
typedef struct {
    const Variable *variable;
    double *numbers;
    Texture *textures;
    size_t count;
    bool is_supplied; // by the engine, a material or the user; if not, it is a pipeline's to set
} Uniform;

// A name that can be set: a property, or a uniform under its own name.
typedef struct {
    const char *name;
    Uniform *uniform;
    size_t first, count;      // the uniform's numbers or textures that it covers
    size_t stride;            // how many of those make one element
    const Property *property; // may be NULL
} Slot;

typedef struct {
    Map by_name; // from an atom to its Uniform
    VEC(Slot) slots;
} Uniforms;

// Every uniform of the program, in any variant, at the effect's default. The members of the space-separated
// `engine_blocks` count as supplied, and a sampler with no default gets the built-in `unset_texture`.
Uniforms uniforms_of_pass(Arena *arena, const Effect *effect, const Pass *pass, const char *engine_blocks,
                          const char *unset_texture);
// NULL when there is none.
const Slot *uniforms_slot(const Uniforms *uniforms, const char *name);
// Whether the engine squares the red, green and blue that a material gives it.
bool slot_is_linear(const Slot *slot);
// Sets numbers from the slot's `at`th on, as a material would: a `linear` colour is squared. Those that do
// not fit are dropped.
void slot_set_numbers(const Slot *slot, size_t at, const double *numbers, size_t count);
// Sets each of a sampler's textures. The zeroed members of its sampling leave the sampler's own.
void slot_set_texture(const Slot *slot, const Texture *texture);
// These do nothing when there is no such name.
void uniforms_set(const Uniforms *uniforms, const char *name, const double *numbers, size_t count);
void uniforms_clear(const Uniforms *uniforms, const char *name);
