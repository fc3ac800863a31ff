// UVs against the texture that they are for: its place in an atlas, its wrap mode, and which way up it is.
#include "lints/components/drawing.h"

#include "base/path.h"

#define FADES_SIDEWAYS                                                                                       \
    .pass = BLENDING("src_alpha"), .frag = SPRITE_SAMPLER,                                                   \
    .body = "color = texture(cc_spriteTexture, v_uv);\ncolor.a *= v_uv.x;", ON_SPRITE

const Rule rule_atlas_uv = {
    .name = "atlas-uv",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An effect assumes that a sprite's UVs run from 0 to 1, but the frame is packed into an atlas",
    .why = "In an atlas, the UVs cover only the frame's small rectangle. Gradients, masks and round corners "
           "vanish, and a displaced read shows other images. The editor's scene view does not pack, so the "
           "effect looks right there. Turn off Packable on the frame, or pass its rectangle in a uniform and "
           "remap the UVs.",
    .bad = {FADES_SIDEWAYS, .texture = "\"packable\": true"},
    .good = {FADES_SIDEWAYS, .texture = "\"packable\": false"},
};

#define SCROLLS                                                                                              \
    .pass = BLENDING("src_alpha"), .frag = "#include <builtin/uniforms/cc-global>\n" SPRITE_SAMPLER,         \
    .body = "color = texture(cc_spriteTexture, v_uv + vec2(fract(cc_time.x), 0.0));", ON_SPRITE

const Rule rule_clamped_scroll = {
    .name = "clamped-scroll",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An effect scrolls its UVs over a texture that does not repeat",
    .why = "Past its edge, a clamped texture gives its last row of pixels, so the picture slides away and "
           "leaves streaks. An image that is imported as a sprite frame is clamped by default.",
    .bad = {SCROLLS, .texture = "\"wrapModeS\": \"clamp-to-edge\""},
    .good = {SCROLLS, .texture = "\"wrapModeS\": \"repeat\""},
};

#define SHOWS_CAMERA(flip)                                                                                   \
    .pass = BLENDING("src_alpha"), .frag = "#include <builtin/uniforms/cc-global>\n" SPRITE_SAMPLER,         \
    .body = "vec2 uv = v_uv;\n" flip "color = texture(cc_spriteTexture, uv);", ON_SPRITE,                    \
    .texture = "\"importer\": \"render-texture\""

const Rule rule_unflipped_render_texture = {
    .name = "unflipped-render-texture",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An effect reads a render texture without flipping it",
    .why =
        "On WebGL and GLES a render texture is stored upside down. `CC_HANDLE_RT_SAMPLE_FLIP(uv)`, from "
        "`common/common-define`, flips the UVs on those back ends only. The engine turns that on in its own "
        "sprite material, but not in yours.",
    .bad = {SHOWS_CAMERA("")},
    .good = {SHOWS_CAMERA("if (cc_cameraPos.w > 1.0) uv.y = 1.0 - uv.y;\n")},
};

typedef struct {
    const char *cause, *cure;
} Atlas;

static bool packs_at_run_time(const Drawing *drawing) {
    return drawing->project && drawing->project->has_dynamic_atlas &&
           !scripts_change(drawing, SCRIPT_STOPS_PACKING);
}

static Atlas atlas_of_label(const Drawing *drawing, bool takes_position) {
    LabelCache cache = drawing->renderer->label_cache;
    if (cache == LABEL_BITMAP_FONT && takes_position)
        return (Atlas){"its letters are parts of a bitmap font's image", "use a TTF or system font"};
    if (cache == LABEL_BITMAP_FONT || cache == LABEL_UNCACHED ||
        (cache == LABEL_BITMAP && !packs_at_run_time(drawing)))
        return (Atlas){0};
    return (Atlas){cache == LABEL_CHAR ? "its letters are cached in an atlas"
                                       : "its text is cached in an atlas",
                   "set the Label's Cache Mode to NONE"};
}

// `cause` is NULL when the component's texture is its own.
static Atlas atlas_of(const Drawing *drawing, bool takes_position) {
    Arena *arena = drawing->arena;
    if (drawing->renderer->kind == RENDERER_LABEL)
        return atlas_of_label(drawing, takes_position);
    if (drawing->renderer->kind != RENDERER_SPRITE || shows_render_texture(drawing))
        return (Atlas){0};
    TextureAsset frame = bound_texture(drawing, atom_of(SPRITE_TEXTURE));
    // Nobody blurs or distorts one of the engine's plain images, so a script must be going to replace it.
    if (frame.kind == TEXTURE_BUILT_IN && !takes_position)
        return (Atlas){0};
    const char *name = frame.path ? arena_printf(arena, "`%s`", path_name(frame.path)) : "the engine's image";
    const char *cure = frame.path ? arena_printf(arena, "turn off Packable on the sprite frame of %s", name)
                                  : "use an image of your own with Packable turned off";
    if (frame.packing == PACKED_AT_RUN_TIME && !drawing->renderer->is_tiled && packs_at_run_time(drawing))
        return (Atlas){arena_printf(arena, "%s is packed into the dynamic atlas at run time", name), cure};
    if (frame.packing == PACKED_BY_AUTO_ATLAS)
        return (Atlas){arena_printf(arena, "`%s` packs %s in a build", path_name(frame.auto_atlas), name),
                       cure};
    // The editor shows a sheet as the game does, so the author has seen how far the reads reach.
    if (frame.packing == PACKED_IN_SHEET && takes_position)
        return (Atlas){arena_printf(arena, "its frame is only a part of %s", name),
                       "give it an image of its own"};
    return (Atlas){0};
}

// A script that reads a frame's UVs and sets one of this effect's uniforms is telling it where the frame is.
static bool is_told_the_frame(const Drawing *drawing) {
    if (!scripts_change(drawing, SCRIPT_READS_FRAME))
        return false;
    VEC_EACH (const Script *const, script, &project_scripts(drawing->project)->scripts)
        for (size_t i = 0; ((*script)->changes & SCRIPT_READS_FRAME) && i < (*script)->names.count; i++)
            if (program_material_uniform(drawing->pass->program, atom_of((*script)->names.items[i].text)))
                return true;
    return false;
}

static void check_atlas(const Drawing *drawing) {
    const Dependence *picture = &drawing->trace->picture;
    const Origin *use = picture->position_use ? picture->position_use : picture->displaced_read;
    // An effect that displaces its reads often tests its UVs only to keep them between 0 and 1.
    bool takes_position = picture->position_use && !picture->displaced_read;
    Atlas atlas = use ? atlas_of(drawing, takes_position) : (Atlas){0};
    if (!atlas.cause || is_told_the_frame(drawing))
        return;
    diagnostic_help(
        report_drawing(drawing, &rule_atlas_uv, *use,
                       picture->position_use
                           ? "these UVs do not run from 0 to 1 on %s, so the effect is misplaced or "
                             "missing: %s"
                           : "this read reaches too far on %s, and can show other images: %s",
                       component_phrase(drawing), atlas.cause),
        "%s, or pass the frame's rectangle in a uniform and remap the UVs", atlas.cure);
}

static void check_scrolling(const Drawing *drawing, const TextureRead *read) {
    static const char *const wrap_modes[] = {"wrapModeS", "wrapModeT"};
    for (size_t axis = 0; axis < COUNT_OF(wrap_modes); axis++) {
        if (!(read->coordinates[axis].traits & IS_SCROLLING))
            continue;
        TextureAsset texture = bound_texture(drawing, read->sampler->name);
        const YamlNode *mode = yaml_get(texture.settings, wrap_modes[axis]);
        if (!mode || !text_equal(mode->text, "clamp-to-edge") ||
            scripts_change(drawing, SCRIPT_SETS_WRAP_MODE))
            continue;
        Diagnostic *finding =
            report_drawing(drawing, &rule_clamped_scroll, read->origin,
                           "`%s` scrolls out of %s and leaves streaks, because it does not repeat",
                           path_name(texture.path), component_phrase(drawing));
        diagnostic_note(finding, mode->origin, "its wrap mode");
        diagnostic_help(finding, "set its Wrap Mode to `repeat`, or wrap the UVs with `fract`");
        return;
    }
}

// Returns whether it reports.
static bool check_flip(const Drawing *drawing, const TextureRead *read) {
    const Dependence *v = &read->coordinates[1];
    // The engine has flipped render textures in this way since 3.1. A place on the screen needs no flip.
    if (drawing->release < 301 || drawing->renderer->kind == RENDERER_POST_PROCESS ||
        drawing->renderer->is_mirrored || !(v->traits & FROM_UV) || (v->traits & IS_MIRRORED) ||
        trace_input(drawing->trace, "cc_cameraPos", v->inputs) ||
        trace_input(drawing->trace, "a_position", v->inputs))
        return false;
    TextureAsset texture = bound_texture(drawing, read->sampler->name);
    if (texture.kind != TEXTURE_RENDERED || scripts_change(drawing, SCRIPT_FLIPS_FRAME) ||
        scripts_name(drawing, NAME_MACRO, "SAMPLE_FROM_RT"))
        return false;
    Diagnostic *finding = report_drawing(
        drawing, &rule_unflipped_render_texture, read->origin,
        "%s shows `%s` upside down on WebGL and GLES, and the other way up on Vulkan and Metal",
        component_phrase(drawing), path_name(texture.path));
    if (program_macro(drawing->pass->program, atom_of("SAMPLE_FROM_RT")) &&
        !macro_is_on(&drawing->macros, "SAMPLE_FROM_RT"))
        diagnostic_help(finding, "turn on `SAMPLE_FROM_RT` in `%s`",
                        path_name(drawing->material->source->path));
    else
        diagnostic_help(finding,
                        "include `common/common-define`, and call `CC_HANDLE_RT_SAMPLE_FLIP` on the UVs");
    return true;
}

void check_coordinates(const Drawing *drawing) {
    if (!drawing->project)
        return;
    check_atlas(drawing);
    InputSet unflipped = 0;
    VEC_EACH (const TextureRead, read, &drawing->trace->reads) {
        if (!(read->sampler->bit & trace_effective_inputs(drawing->trace)))
            continue;
        check_scrolling(drawing, read);
        if (drawing->project->has_render_textures && !(unflipped & read->sampler->bit) &&
            check_flip(drawing, read))
            unflipped |= read->sampler->bit;
    }
}
