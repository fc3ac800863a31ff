// The values of one pass's uniforms and samplers in one draw.
#pragma once

#include "effect/property.h"
#include "render/image.h"
#include "render/pass_state.h"

#define SPRITE_TEXTURE "cc_spriteTexture"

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

// Every uniform of the program, in any variant, at the effect's default.
Uniforms uniforms_of_pass(Arena *arena, const Effect *effect, const Pass *pass);
// NULL when there is none.
const Slot *uniforms_slot(const Uniforms *uniforms, const char *name);
// Sets numbers from the slot's `at`th on, as a material would: a `linear` colour is squared. Those that do
// not fit are dropped.
void slot_set_numbers(const Slot *slot, size_t at, const double *numbers, size_t count);

// camera.c: the members of CCGlobal, CCCamera and CCLocal for a 2D camera that shows `width` by `height`
// pixels, with the world's origin at the bottom left.
void uniforms_set_engine(const Uniforms *uniforms, double width, double height, double time);
