// One sprite with one effect, worked out to the point where only drawing is left. docs/rendering.md says
// what the engine would do; nothing here needs the rasteriser.
#pragma once

#include "check/check.h"
#include "project/material.h"
#include "render/pass_state.h"
#include "render/uniforms.h"

typedef enum {
    PRECISION_HIGHP,      // a desktop, which computes everything in 32 bits
    PRECISION_AS_WRITTEN, // a phone
    PRECISION_MEDIUMP,    // a phone whose fragment stage has no highp
} Precision;

// Numbers for a property or uniform.
typedef struct {
    const char *name;
    VEC(double) numbers;
} Assignment;
typedef VEC(Assignment) Assignments;

typedef struct {
    const char *name; // NULL for the sprite's own
    Image image;
} GivenTexture;

// What the user asks for. Zeroed fields mean the defaults, except `seconds`.
typedef struct {
    MacroSettings pins;
    const Material *material;
    const size_t *technique, *pass;
    Assignments assignments;
    VEC(Assignments) later_draws; // each draws the picture before it, with these values changed
    VEC(GivenTexture) textures;
    Sampling sprite_sampling; // zeroed members are left as they are
    size_t width, height;
    double time;
    float background[CHANNELS];
    Precision precision;
    unsigned seconds; // for one draw
    bool is_probe;    // the sprite's texture will be replaced, so the one sampler stands in for it
} SceneRequest;

typedef struct {
    const Pass *pass;
    MacroSettings pins;
    const char *texts[STAGE_COMPUTE];
    const Unit *units[STAGE_COMPUTE]; // NULL for one that only glslang can parse
    Map reads;                        // the names of the globals that the variant can read
    PassState state;
    Atom input;         // the sampler that gets the sprite's texture, or A_NONE
    Uniforms *uniforms; // for each draw
} ScenePass;

typedef struct {
    const SceneRequest *request;
    Effect *effect;
    Target target;
    size_t width, height, draws;
    Image sprite;
    VEC(ScenePass) passes;
    double texture_reads; // by the fragment stages for one pixel, over all passes and draws
} Scene;

// Returns false, with errors or a refusal in `findings`, when there is nothing to draw. `target` is a GL one.
bool scene_prepare(Session *session, Effect *effect, Target target, const SceneRequest *request, Scene *scene,
                   Diagnostics *findings);

// Whether any pass reads the sprite's texture.
bool scene_reads_sprite(const Scene *scene);

// Where a finding about the pass's picture is shown: its `frag:` in the manifest.
static inline Origin scene_pass_origin(const ScenePass *pass) {
    return pass->pass->program->stages[STAGE_FRAGMENT]->origin;
}
