// One pass of a material, as one component draws it. Private to this folder.
#pragma once

#include "glsl/analysis/trace.h"
#include "lints/components/components.h"

// What the rules' examples share.
#define ON_SPRITE .component = "\"__type__\": \"cc.Sprite\""
#define ON_MESH .component = "\"__type__\": \"cc.MeshRenderer\""
#define SPRITE_SAMPLER                                                                                       \
    "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;"
#define BLENDING(source)                                                                                     \
    "blendState:\n  targets:\n  - { blend: true, blendSrc: " source ", blendDst: one_minus_src_alpha }"
#define DRAWS_SPRITE .frag = SPRITE_SAMPLER, .body = "color = texture(cc_spriteTexture, v_uv);"

typedef struct {
    ComponentLint *lint;
    Arena *arena;
    const Project *project;
    const Material *material;
    Effect *effect;
    const Pass *pass;
    const Renderer *renderer;
    int release;          // of Creator, as for creator_release
    MacroSettings macros; // the material's, then the component's
    const Trace *trace;
} Drawing;

// Whether the 2D batcher draws it, with its texture as `cc_spriteTexture`.
static inline bool is_batched(const Renderer *renderer) {
    return renderer->kind <= RENDERER_OTHER_2D;
}

// Spine or DragonBones. The index does not tell the second from tiled maps and motion streaks.
static inline bool may_be_skeleton(const Renderer *renderer) {
    return renderer->kind == RENDERER_SPINE || renderer->kind == RENDERER_OTHER_2D;
}

// components.c

// The pass with these macros in place of its own. NULL when it does not build.
const Trace *trace_with(const Drawing *drawing, const MacroSettings *macros);
bool macro_is_on(const MacroSettings *macros, const char *name);
// The passes that draw the material into the picture, as opposed to a shadow map, say.
bool pass_draws(const Drawing *drawing);
// What the material or the component gives a sampler; NULL when neither does.
const char *sampler_uuid(const Drawing *drawing, Atom sampler);
// The texture that a sampler has. Its kind is TEXTURE_UNKNOWN when no file says.
TextureAsset bound_texture(const Drawing *drawing, Atom sampler);
// Whether a 2D component's own texture is a render texture.
bool shows_render_texture(const Drawing *drawing);
// Whether any script of the project makes one of these changes, or gives this name to a material.
bool scripts_change(const Drawing *drawing, unsigned changes);
bool scripts_name(const Drawing *drawing, ScriptNameKind kind, const char *name);

// report.c

// "the Sprite of `Canvas/Hero` in main.scene"
const char *component_phrase(const Drawing *drawing);
// False when the component is off, or a script may give it another material or variant.
bool is_certainly_drawn(const Drawing *drawing);
// Reports at `origin`, or at the material when that is not the user's text, with a note at the component.
// A fault that is known already only gains a note, and the result is then a finding that goes nowhere.
// A rule's errors become warnings unless the component is certainly drawn.
PRINTF_LIKE(4)
Diagnostic *report_drawing(const Drawing *drawing, const Rule *rule, Origin origin, const char *format, ...);

// The rules. Those that return false have found that the component draws nothing like what the effect says,
// which leaves other rules nothing to add.
bool check_particle_effect(const Drawing *drawing);
bool check_bindings(const Drawing *drawing);
void check_transform(const Drawing *drawing);
void check_coordinates(const Drawing *drawing);
void check_blending(const Drawing *drawing);
void check_stencil_order(const Drawing *drawing);
void check_default_textures(const Drawing *drawing);
