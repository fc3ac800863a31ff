// Each pass is drawn once, unblended, on floats, where a NaN can still be seen. That layer is then blended
// into the picture with the pass's own state.
#include "render/canvas.h"

#include "base/isolate.h"
#include "base/limits.h"
#include "render/gl_sprite.h"
#include "render/gl_surface.h"
#include "render/precision.h"

#include <math.h>

// The alpha of a pixel of the layer that the pass has not drawn. A float holds it exactly.
#define UNTOUCHED_ALPHA (-12345678.0)

#define COMPOSITOR_VERTEX                                                                                    \
    "#version 300 es\n"                                                                                      \
    "in vec4 a_position;\n"                                                                                  \
    "void main() { gl_Position = a_position; }\n"
#define COMPOSITOR_FRAGMENT                                                                                  \
    "#version 300 es\n"                                                                                      \
    "precision highp float;\n"                                                                               \
    "uniform highp sampler2D layer;\n"                                                                       \
    "out vec4 colour;\n"                                                                                     \
    "void main() {\n"                                                                                        \
    "  colour = texelFetch(layer, ivec2(gl_FragCoord.xy), 0);\n"                                             \
    "  if (colour.a == %.1f) discard;\n"                                                                     \
    "}\n"

enum { LONGEST_MESSAGE = 2048 };

// What the two processes share.
typedef struct {
    bool succeeded;
    char message[LONGEST_MESSAGE];
    max_align_t result[];
} Outbox;

struct Canvas {
    const Scene *scene;
    CanvasWork work;
    Outbox *outbox;
    Bindings bindings;
    Surface layer, picture, previous;
    GLuint sprite, compositor, *programs;
    Precision precision; // of `programs`
    Corners *corners;
};

static bool fail(Canvas *canvas, const char *message) {
    strncat(canvas->outbox->message, message, LONGEST_MESSAGE - 1);
    return false;
}

static bool fail_in_effect(Canvas *canvas, const char *message) {
    return fail(canvas,
                arena_printf(canvas_arena(canvas), "%s: %s", canvas->scene->effect->source->path, message));
}

static bool gl_is_content(Canvas *canvas) {
    GLenum error = gl.GetError();
    if (error == GL_OUT_OF_MEMORY)
        return fail_in_effect(canvas, "llvmpipe has not enough memory for a picture of this size");
    return !error ||
           fail_in_effect(canvas, arena_printf(canvas_arena(canvas),
                                               "llvmpipe refused to draw it (GL error %#x)", error));
}

Arena *canvas_arena(Canvas *canvas) {
    return canvas->bindings.arena;
}

static bool build_pass(Canvas *canvas, size_t index, Precision precision) {
    Arena *arena = canvas_arena(canvas);
    const ScenePass *pass = &canvas->scene->passes.items[index];
    const char *texts[STAGE_COMPUTE];
    for (Stage stage = 0; stage < STAGE_COMPUTE; stage++)
        texts[stage] = text_at_precision(arena, pass->texts[stage], stage, precision);
    const char *log = NULL;
    canvas->programs[index] = program_link(arena, texts, &log);
    if (log)
        return fail_in_effect(canvas,
                              arena_printf(arena, "pass %zu builds on %s, but llvmpipe cannot run it: %s",
                                           pass->pass->index, target_name(canvas->scene->target), log));
    Strings foreign = program_foreign_attributes(arena, canvas->programs[index]);
    return !foreign.count ||
           fail_in_effect(canvas, arena_printf(arena,
                                               "pass %zu needs a mesh: it reads %s, and a sprite has only "
                                               "`a_position`, `a_texCoord` and `a_color`",
                                               pass->pass->index, text_join(arena, &foreign, ", ")));
}

bool canvas_set_precision(Canvas *canvas, Precision precision) {
    if (*canvas->programs && canvas->precision == precision)
        return true;
    canvas->precision = precision;
    isolated_allow_seconds(canvas->scene->request->seconds);
    for (size_t i = 0; i < canvas->scene->passes.count; i++)
        if (!build_pass(canvas, i, precision))
            return false;
    return true;
}

void canvas_set_probe(Canvas *canvas, const float *levels, bool is_alpha) {
    gl.BindTexture(GL_TEXTURE_2D, canvas->sprite);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R32F, (GLsizei)canvas->scene->width, (GLsizei)canvas->scene->height, 0,
                  GL_RED, GL_FLOAT, levels);
    static const GLenum swizzles[CHANNELS] = {GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_G,
                                              GL_TEXTURE_SWIZZLE_B, GL_TEXTURE_SWIZZLE_A};
    for (size_t channel = 0; channel < CHANNELS; channel++)
        gl.TexParameteri(GL_TEXTURE_2D, swizzles[channel], (channel == ALPHA) == is_alpha ? GL_RED : GL_ONE);
}

static void inspect_layer(Canvas *canvas, size_t pass, Region region, DrawReport *report) {
    Arena scratch = {0};
    float *row = ARENA_ARRAY(&scratch, float, region.width *CHANNELS);
    Patch not_finite = {0};
    for (size_t y = region.y; y < region.y + region.height; y++) {
        surface_read(&canvas->layer, (Region){region.x, y, region.width, 1}, row);
        for (size_t x = 0; x < region.width; x++) {
            const float *pixel = row + x * CHANNELS;
            report->covered += pixel[ALPHA] != UNTOUCHED_ALPHA;
            if (!isfinite(pixel[0]) || !isfinite(pixel[1]) || !isfinite(pixel[2]) || !isfinite(pixel[ALPHA]))
                patch_add(&not_finite, region.x + x, y);
        }
    }
    if (!report->not_finite.count) {
        report->not_finite = not_finite;
        report->first_pass_not_finite = pass;
    }
    arena_release(&scratch);
}

static void draw_pass(Canvas *canvas, size_t draw, size_t index, Region region) {
    const ScenePass *pass = &canvas->scene->passes.items[index];
    surface_use(&canvas->layer, region);
    gl.ClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, UNTOUCHED_ALPHA});
    if (!index)
        gl.ClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    state_apply_tests(&pass->state);
    program_bind(&canvas->bindings, canvas->programs[index], &pass->uniforms[draw], pass->input);
    sprite_draw(canvas->programs[index], canvas->corners[index], pass->state.primitive);

    surface_use(&canvas->picture, region);
    // A probe measures the weights themselves, which blending with the empty background would scale.
    if (index || !canvas->scene->request->is_probe)
        state_apply_blending(&pass->state);
    gl.UseProgram(canvas->compositor);
    gl.ActiveTexture(GL_TEXTURE0);
    gl.BindTexture(GL_TEXTURE_2D, canvas->layer.texture);
    sprite_draw(canvas->compositor, CLIP_SPACE, GL_TRIANGLES);
}

static void choose_input(Canvas *canvas, size_t draw) {
    const Scene *scene = canvas->scene;
    if (draw)
        surface_copy_flipped(&canvas->picture, &canvas->previous);
    canvas->bindings.input = draw ? canvas->previous.texture : canvas->sprite;
    canvas->bindings.input_size =
        draw || scene->request->is_probe ? (Image){scene->width, scene->height, NULL} : scene->sprite;
}

bool canvas_draw(Canvas *canvas, Region region, DrawReport *report) {
    const Scene *scene = canvas->scene;
    *report = (DrawReport){0};
    for (size_t draw = 0; draw < scene->draws; draw++) {
        bool is_last = draw + 1 == scene->draws;
        Region part = is_last ? region : (Region){0, 0, scene->width, scene->height};
        isolated_allow_seconds(scene->request->seconds);
        choose_input(canvas, draw);
        surface_use(&canvas->picture, part);
        gl.ClearBufferfv(GL_COLOR, 0, is_last ? scene->request->background : (float[CHANNELS]){0});
        report->covered = 0;
        for (size_t pass = 0; pass < scene->passes.count; pass++) {
            draw_pass(canvas, draw, pass, part);
            inspect_layer(canvas, pass, part, report);
        }
    }
    return gl_is_content(canvas);
}

void canvas_read(Canvas *canvas, Region region, void *pixels) {
    surface_read(&canvas->picture, region, pixels);
}

static bool prepare(Canvas *canvas) {
    Arena *arena = canvas_arena(canvas);
    const Scene *scene = canvas->scene;
    const char *compositor_texts[] = {COMPOSITOR_VERTEX,
                                      arena_printf(arena, COMPOSITOR_FRAGMENT, UNTOUCHED_ALPHA)};
    const char *problem = gl_start(arena);
    if (!problem)
        canvas->compositor = program_link(arena, compositor_texts, &problem);
    if (problem)
        return fail(canvas, problem);
    canvas->programs = ARENA_ARRAY(arena, GLuint, scene->passes.count);
    canvas->corners = ARENA_ARRAY(arena, Corners, scene->passes.count);
    if (!canvas_set_precision(canvas, scene->request->precision))
        return false;
    canvas->sprite = texture_upload(GL_TEXTURE_2D, &scene->sprite);
    canvas->layer = surface_new(scene->width, scene->height, true, true);
    canvas->picture = surface_new(scene->width, scene->height, scene->request->is_probe, false);
    if (scene->draws > 1)
        canvas->previous = surface_new(scene->width, scene->height, scene->request->is_probe, false);
    for (size_t i = 0; i < scene->passes.count; i++)
        canvas->corners[i] =
            sprite_corners(&canvas->bindings, canvas->programs[i], scene, &scene->passes.items[i]);
    return gl_is_content(canvas);
}

static void run_work(void *context) {
    Canvas *canvas = context;
    isolated_allow_seconds(LIMIT_DRAW_SECONDS);
    canvas->outbox->succeeded =
        prepare(canvas) && canvas->work(canvas, canvas->scene, canvas->outbox->result);
}

static const char *why_not_done(Arena *arena, const Scene *scene, IsolatedEnd end) {
    const char *path = scene->effect->source->path;
    if (end == ISOLATED_TIMED_OUT)
        return arena_printf(arena, "%s: a draw was stopped at the time limit of %u s; try a smaller --size",
                            path, scene->request->seconds);
    if (end == ISOLATED_CRASHED)
        return arena_printf(arena, "%s: llvmpipe crashed or ran out of memory while drawing it", path);
    return arena_printf(arena, "%s: the system has no memory or process to spare for drawing it", path);
}

void *canvas_run(const Scene *scene, CanvasWork work, size_t result_size, Diagnostics *findings) {
    Arena *arena = findings->arena;
    size_t size = sizeof(Outbox) + result_size;
    Canvas canvas = {.scene = scene,
                     .work = work,
                     .outbox = shared_memory_new(size),
                     .bindings = {.arena = arena, .is_es2 = (TARGET_BIT(scene->target) & TARGETS_ES2) != 0}};
    IsolatedEnd end = canvas.outbox ? run_isolated(run_work, &canvas) : ISOLATED_NOT_STARTED;
    void *result = NULL;
    if (end != ISOLATED_DONE)
        findings->refusal = why_not_done(arena, scene, end);
    else if (!canvas.outbox->succeeded)
        findings->refusal = arena_strdup(arena, canvas.outbox->message);
    else
        result = arena_copy(arena, canvas.outbox->result, result_size);
    if (canvas.outbox)
        shared_memory_release(canvas.outbox, size);
    return result;
}
