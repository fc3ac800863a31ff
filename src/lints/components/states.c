// A pass's blend and stencil states, with the material's overrides, against what its shader writes and what
// else the scene draws.
#include "lints/components/drawing.h"

#include "base/path.h"
#include "variants/space.h"

#include <math.h>
#include <stdlib.h>

const Rule rule_alpha_without_blending = {
    .name = "alpha-without-blending",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An effect writes alpha, but its pass does not blend",
    .why = "The alpha is ignored, so a fade does nothing and the clear parts of an image are solid. A 2D "
           "component does not turn blending on for a custom material.",
    .bad = {.body = "color.a *= 0.5;", ON_SPRITE},
    .good = {.pass = BLENDING("src_alpha"), .body = "color.a *= 0.5;", ON_SPRITE},
};

const Rule rule_alpha_not_premultiplied = {
    .name = "alpha-not-premultiplied",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A pass blends with `blendSrc: one`, but its colour is not multiplied by its alpha",
    .why =
        "With `blendDst: one_minus_src_alpha`, that is the blend for premultiplied alpha. With an ordinary "
        "image it adds the colour of clear pixels too, which shows as a bright edge or box.",
    .bad = {.pass = BLENDING("one"), DRAWS_SPRITE, ON_SPRITE},
    .good = {.pass = BLENDING("src_alpha"), DRAWS_SPRITE, ON_SPRITE},
};

#define STENCIL_PASSES(priority)                                                                             \
    .file = "CCEffect %{\n  techniques:\n  - passes:\n"                                                      \
            "    - vert: vs\n      frag: fs\n      priority: " priority "\n"                                 \
            "      depthStencilState: { stencilTestFront: true, stencilFuncFront: equal }\n"                 \
            "    - vert: vs\n      frag: fs\n"                                                               \
            "      depthStencilState: { stencilTestFront: true, stencilPassOpFront: replace }\n}%\n"         \
            "CCProgram vs %{\n  precision highp float;\n  void main() { gl_Position = vec4(1.0); }\n}%\n"    \
            "CCProgram fs %{\n  precision highp float;\n  layout(location = 0) out vec4 color;\n"            \
            "  void main() { color = vec4(1.0); }\n}%\n",                                                    \
    ON_MESH

const Rule rule_stencil_order = {
    .name = "stencil-order",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A pass tests the stencil, but is not ordered after any pass that writes it",
    .why = "Meshes are drawn opaque before blended, then by `priority`, then by the pass's position in its "
           "technique, and only then by distance. A mask that is ordered by distance appears and disappears "
           "as the camera moves.",
    .bad = {STENCIL_PASSES("128")},
    .good = {STENCIL_PASSES("129")},
};

enum {
    FACTOR_ONE = 1,
    FACTOR_ONE_MINUS_SRC_ALPHA = 4,
    COMPARE_NEVER = 0,
    COMPARE_EQUAL = 2,
    COMPARE_ALWAYS = 7,
    STENCIL_KEEP = 1
};
enum { DEFAULT_PRIORITY = 128, MOST_PRIORITY = 255 };

static const YamlNode *follow_path(const YamlNode *node, const Strings *path) {
    VEC_EACH (const char *const, step, path)
        node = is_digit(**step) ? yaml_at(node, strtoul(*step, NULL, 10)) : yaml_get(node, *step);
    return yaml_is(node, YAML_NULL) ? NULL : node;
}

// A value at a path such as `blendState.targets.0.blend`: the material's, or else the pass's. May be NULL.
static const YamlNode *pass_state(const Drawing *drawing, const char *path) {
    Strings steps = text_split(drawing->arena, path, '.');
    const YamlNode *own = follow_path(material_states(drawing->material, drawing->pass->index), &steps);
    return own ? own : follow_path(drawing->pass->node, &steps);
}

// A manifest names an enumerator, and a material gives its number.
static bool state_is(const YamlNode *state, const char *name, int number) {
    if (state && state->kind == YAML_STRING)
        return text_equal_ignoring_case(state->text, name);
    return state && state->kind == YAML_NUMBER && state->number == number;
}

static bool blends(const Drawing *drawing) {
    return yaml_truthy(pass_state(drawing, "blendState.targets.0.blend"));
}

// The first key of the pass, for a fault of something that it lacks.
static Origin pass_origin(const Drawing *drawing) {
    return yaml_first(drawing->pass->node, YAML_MAP)->key->origin;
}

// ---- Blending

// Many images have an alpha channel and do not use it.
static bool has_transparency(const Drawing *drawing, const TextureAsset *image) {
    return image->has_alpha && !project_image_content(drawing->project, image->path).is_opaque;
}

static bool image_has_alpha(const Drawing *drawing, const TracedInput *sampler) {
    if (text_equal(atom_text(sampler->name), SPRITE_TEXTURE) && drawing->renderer->kind != RENDERER_SPRITE)
        return is_batched(drawing->renderer);
    TextureAsset image = bound_texture(drawing, sampler->name);
    return has_transparency(drawing, &image);
}

// Whether something changes the alpha and leaves the colour alone, which is no accident.
static bool has_alpha_of_its_own(const Trace *trace, unsigned traits) {
    return (trace->alpha.traits & ~trace->colour.traits & traits) ||
           (trace->alpha.inputs & ~trace->colour.inputs);
}

// NULL when nothing that the author wanted is lost. An opaque mesh usually passes its texture's alpha on.
static const char *lost_alpha(const Drawing *drawing) {
    const Dependence *alpha = &drawing->trace->alpha;
    // A shader that always writes zero is not trying to be seen through; it stores data.
    if (alpha->most < 1)
        return alpha->most > 0 ? "is drawn solid" : NULL;
    if (!is_batched(drawing->renderer))
        return has_alpha_of_its_own(drawing->trace, FROM_TIME | FROM_UV) ? "is drawn solid" : NULL;
    // An effect on a camera's picture replaces it, and changes its alpha only along with its colour.
    if (shows_render_texture(drawing))
        return NULL;
    const TracedInput *image = trace_input(drawing->trace, SPRITE_TEXTURE, alpha->alphas);
    if (image && image_has_alpha(drawing, image))
        return "is drawn as a solid rectangle";
    // A scrolled read makes the alpha depend on the time too, but not the alpha alone.
    return alpha->position_use || (alpha->traits & ~drawing->trace->colour.traits & FROM_TIME)
               ? "is drawn solid"
               : NULL;
}

static void check_blending_is_on(const Drawing *drawing) {
    const Renderer *renderer = drawing->renderer;
    const YamlNode *mask = pass_state(drawing, "blendState.targets.0.blendColorMask");
    // These use the alpha in another way, or draw no colour.
    if (drawing->trace->discard.is_set || yaml_truthy(pass_state(drawing, "blendState.isA2C")) ||
        state_is(mask, "none", 0) || renderer->kind == RENDERER_POST_PROCESS ||
        (drawing->effect->source->is_engine && !is_batched(renderer)))
        return;
    const YamlNode *blend = pass_state(drawing, "blendState.targets.0.blend");
    // A mesh is opaque by default, so an author who says so wants it, and may keep other data in the alpha.
    if (blend && !yaml_truthy(blend) && !is_batched(renderer) &&
        blend->origin.source == drawing->effect->source)
        return;
    const char *result = lost_alpha(drawing);
    if (!result || scripts_change(drawing, SCRIPT_OVERRIDES_STATES))
        return;
    diagnostic_help(report_drawing(drawing, &rule_alpha_without_blending,
                                   blend ? blend->origin : pass_origin(drawing),
                                   "%s %s, because this pass writes alpha but %s", component_phrase(drawing),
                                   result, yaml_truthy(blend) ? "has no `blendDst`" : "does not blend"),
                    "under `blendState.targets`, set `blend: true`, `blendSrc: src_alpha` and `blendDst: "
                    "one_minus_src_alpha`, or pick a technique that does");
}

// What the colour is that is not multiplied by alpha. NULL when it may well be.
static const char *straight_colour(const Drawing *drawing) {
    const Trace *trace = drawing->trace;
    if (trace->colour.alphas)
        return NULL;
    VEC_EACH (const TracedInput *const, input, &trace->inputs) {
        if (!((*input)->bit & trace->alpha.alphas & trace->colour.inputs))
            continue;
        if (drawing->renderer->kind == RENDERER_LABEL &&
            text_equal(atom_text((*input)->name), SPRITE_TEXTURE))
            return "the colour of its text";
        TextureAsset image = bound_texture(drawing, (*input)->name);
        if (!yaml_truthy(yaml_get(image.settings, "premultiplyAlpha")) && has_transparency(drawing, &image))
            return arena_printf(drawing->arena, "the colour of `%s`", path_name(image.path));
    }
    // An alpha of zero adds light on purpose, and black is its own product with any alpha, as in a shadow.
    if (!(trace->alpha.most > 0 && trace->colour.most > 0))
        return NULL;
    bool is_faded = trace->alpha.most < 1;
    bool is_brighter = is_faded && isfinite(trace->colour.most) && trace->colour.most > trace->alpha.most;
    return is_brighter || has_alpha_of_its_own(trace, FROM_TIME | FROM_UV | (is_faded ? FROM_MATERIAL : 0))
               ? "the colour"
               : NULL;
}

static void check_premultiplied(const Drawing *drawing) {
    const YamlNode *source = pass_state(drawing, "blendState.targets.0.blendSrc");
    const YamlNode *destination = pass_state(drawing, "blendState.targets.0.blendDst");
    // Spine and DragonBones set their own factors.
    if ((source && !state_is(source, "one", FACTOR_ONE)) ||
        !state_is(destination, "one_minus_src_alpha", FACTOR_ONE_MINUS_SRC_ALPHA) ||
        may_be_skeleton(drawing->renderer))
        return;
    const char *colour = straight_colour(drawing);
    if (colour)
        diagnostic_help(
            report_drawing(drawing, &rule_alpha_not_premultiplied, (source ? source : destination)->origin,
                           "%s gets a bright edge or box, because `blendSrc` is `one` and %s is not "
                           "multiplied by its alpha",
                           component_phrase(drawing), colour),
            "use `blendSrc: src_alpha`, or multiply `rgb` by `a` in the shader");
}

void check_blending(const Drawing *drawing) {
    // The default factor for what is already there is zero.
    if (blends(drawing) && pass_state(drawing, "blendState.targets.0.blendDst"))
        check_premultiplied(drawing);
    else
        check_blending_is_on(drawing);
}

// ---- The stencil

// A number, or a word with an optional offset, as in `max - 10`.
static long priority_of(const Drawing *drawing) {
    const YamlNode *priority = pass_state(drawing, "priority");
    if (!yaml_is(priority, YAML_STRING))
        return priority && priority->number >= 0 && priority->number <= MOST_PRIORITY ? (long)priority->number
                                                                                      : DEFAULT_PRIORITY;
    const char *word = arena_strndup(drawing->arena, priority->text, strcspn(priority->text, " +-"));
    long base = text_equal_ignoring_case(word, "max")   ? MOST_PRIORITY
                : text_equal_ignoring_case(word, "min") ? 0
                                                        : DEFAULT_PRIORITY;
    const char *sign = strpbrk(priority->text, "+-");
    long offset = sign ? strtol(sign + 1, NULL, 10) % (MOST_PRIORITY + 1) : 0;
    return sign && *sign == '-' ? base - offset : base + offset;
}

// Passes with a lower rank are drawn first. Those with the same rank are drawn by distance.
static long rank_of(const Drawing *drawing) {
    return ((blends(drawing) ? 1024L : 0) + priority_of(drawing)) * 256 + (long)(drawing->pass->index % 256);
}

// In a manifest, a key without a face sets both.
static const YamlNode *stencil_state(const Drawing *drawing, const char *name, const char *face) {
    const char *path = arena_printf(drawing->arena, "depthStencilState.stencil%s", name);
    const YamlNode *own = pass_state(drawing, arena_printf(drawing->arena, "%s%s", path, face));
    return own ? own : pass_state(drawing, path);
}

typedef struct {
    const YamlNode *test, *write; // the states that make it do so, or NULL
} StencilUse;

static StencilUse stencil_use(const Drawing *drawing) {
    static const char *const faces[] = {"Back", "Front"};
    static const char *const operations[] = {"FailOp", "ZFailOp", "PassOp"};
    StencilUse use = {0};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        if (!yaml_truthy(stencil_state(drawing, "Test", faces[i])))
            continue;
        const YamlNode *test = stencil_state(drawing, "Func", faces[i]);
        if (test && !state_is(test, "always", COMPARE_ALWAYS) && !state_is(test, "never", COMPARE_NEVER))
            use.test = test;
        for (size_t j = 0; j < COUNT_OF(operations); j++) {
            const YamlNode *operation = stencil_state(drawing, operations[j], faces[i]);
            if (operation && !state_is(operation, "keep", STENCIL_KEEP) &&
                !state_is(stencil_state(drawing, "WriteMask", faces[i]), "", 0))
                use.write = operation;
        }
    }
    // A pass that writes only where the stencil equals its value needs an earlier writer as much as any.
    if (state_is(use.test, "equal", COMPARE_EQUAL))
        use.write = NULL;
    return use;
}

typedef struct {
    const YamlNode *write; // NULL when the scene has no writer
    long rank, priority;
    bool blends;
    const char *component;
} StencilWriter;

static void consider_writer(Drawing other, StencilWriter *earliest) {
    Loader *loader = other.lint->loader;
    other.material = load_material(loader, other.renderer->material);
    other.effect = load_effect(loader, find_material_effect(loader->surroundings, other.material));
    for (size_t i = 0; other.effect && i < other.effect->passes.count; i++) {
        other.pass = &other.effect->passes.items[i];
        MacroSettings own = material_pass_macros(other.arena, other.material, other.effect, other.pass);
        other.macros = pass_pins(other.arena, other.pass, &own, &other.lint->pins);
        const YamlNode *write = pass_draws(&other) ? stencil_use(&other).write : NULL;
        if (write && (!earliest->write || rank_of(&other) < earliest->rank))
            *earliest = (StencilWriter){write, rank_of(&other), priority_of(&other), blends(&other),
                                        arena_strdup(loader->arena, component_phrase(&other))};
    }
}

static const StencilWriter *earliest_writer(const Drawing *drawing) {
    ComponentLint *lint = drawing->lint;
    StencilWriter *earliest = table_get(&lint->stencil_writers, text_key(drawing->renderer->scene));
    if (earliest)
        return earliest;
    earliest = ARENA_NEW(lint->diagnostics->arena, StencilWriter);
    table_put(lint->diagnostics->arena, &lint->stencil_writers, text_key(drawing->renderer->scene), earliest);
    Renderers all = project_renderers_in(drawing->project, drawing->arena, drawing->renderer->scene);
    Table seen = {0};
    Drawing other = *drawing;
    for (other.renderer = all.items; all.count && other.renderer < all.items + all.count; other.renderer++)
        if (other.renderer->kind == RENDERER_MESH &&
            table_add(drawing->arena, &seen, text_key(other.renderer->material)))
            consider_writer(other, earliest);
    return earliest;
}

void check_stencil_order(const Drawing *drawing) {
    StencilUse use = drawing->renderer->kind == RENDERER_MESH ? stencil_use(drawing) : (StencilUse){0};
    if (!use.test || use.write)
        return;
    const StencilWriter *writer = earliest_writer(drawing);
    if (!writer->write || writer->rank < rank_of(drawing) || scripts_change(drawing, SCRIPT_OVERRIDES_STATES))
        return;
    Diagnostic *finding = report_drawing(
        drawing, &rule_stencil_order, use.test->origin,
        "%s %s drawn before %s writes the stencil, so the mask %s", component_phrase(drawing),
        writer->rank == rank_of(drawing) ? "can be" : "is", writer->component,
        writer->rank == rank_of(drawing) ? "appears and disappears as the camera moves" : "does not work");
    diagnostic_note(finding, writer->write->origin, "the stencil is written here");
    if (writer->blends && !blends(drawing))
        diagnostic_help(finding, "passes that blend are drawn last; turn off blending in the writer");
    else
        diagnostic_help(finding, "give this pass a `priority` above the writer's, which is %ld",
                        writer->priority);
}
