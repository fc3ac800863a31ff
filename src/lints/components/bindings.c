// What a variant reads and its component does not supply: attributes, `CCLocal`, `cc_spriteTexture` and the
// inputs of a render pass.
#include "lints/components/drawing.h"

#include "base/path.h"
#include "effect/property.h"
#include "lints/manifest/default_textures.h"
#include "lints/material/materials.h"

#include <stdlib.h>

const Rule rule_unbound_attribute = {
    .name = "unbound-attribute",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An effect reads a vertex attribute that its component does not have",
    .why =
        "The attribute reads as zero, so the picture is black, flat or missing. Each kind of component has "
        "its own attributes: a Sprite has `a_position`, `a_texCoord` and `a_color`.",
    .bad = {.vert =
                "in vec3 a_normal;\nvec4 vert() {\n  v_uv = a_normal.xy;\n  return vec4(a_position, 1.0);\n}",
            ON_SPRITE},
    .good = {.vert = "vec4 vert() {\n  v_uv = a_texCoord;\n  return vec4(a_position, 1.0);\n}", ON_SPRITE},
};

const Rule rule_unbound_local_block = {
    .name = "unbound-local-block",
    .phase = PHASE_LINT,
    .summary = "An effect has `CCLocal`, but its component does not bind that block",
    .why = "The vertices of a Sprite or Label are already in world space, and the engine gives them no "
           "`cc_matWorld`. A shader that reads the block draws nothing. One that only declares it gets a "
           "warning: it is drawn on WebGL1, but not on WebGL2.",
    .bad = {.vert = "#include <builtin/uniforms/cc-local>\nvec4 vert() {\n  v_uv = a_texCoord;\n"
                    "  return cc_matWorld * vec4(a_position, 1.0);\n}",
            ON_SPRITE},
    .good = {.vert = "vec4 vert() {\n  v_uv = a_texCoord;\n  return vec4(a_position, 1.0);\n}", ON_SPRITE},
};

const Rule rule_unbound_sprite_texture = {
    .name = "unbound-sprite-texture",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "An effect reads `cc_spriteTexture`, but the engine does not bind it",
    .why = "Only 2D components and SpriteRenderer bind it, and only when `#pragma builtin(local)` is on the "
           "line above its declaration. Otherwise the shader reads black, or a texture left by another draw.",
    .bad = {.pass = BLENDING("src_alpha"),
            .frag = "uniform sampler2D cc_spriteTexture;",
            .body = "color = texture(cc_spriteTexture, v_uv);",
            ON_SPRITE},
    .good = {.pass = BLENDING("src_alpha"), DRAWS_SPRITE, ON_SPRITE},
};

const Rule rule_sprite_texture_binding = {
    .name = "sprite-texture-binding",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "`cc_spriteTexture` has the set or binding of another version of Creator",
    .why =
        "It is in set 2, at binding 10 up to Creator 3.3, 11 up to 3.6, and 12 from 3.7. WebGL and GLES find "
        "it by its name, but Vulkan and Metal use the numbers. This is not reported when the chosen targets "
        "leave both of those out.",
    .bad = {.pass = BLENDING("src_alpha"),
            .frag =
                "#pragma builtin(local)\nlayout(set = 2, binding = 10) uniform sampler2D cc_spriteTexture;",
            .body = "color = texture(cc_spriteTexture, v_uv);",
            ON_SPRITE},
    .good = {.pass = BLENDING("src_alpha"), DRAWS_SPRITE, ON_SPRITE},
};

#define OPTIONAL_TEXTURE                                                                                     \
    .pass = BLENDING("src_alpha"), .frag = SPRITE_SAMPLER,                                                   \
    .body = "#if USE_TEXTURE\n  color = texture(cc_spriteTexture, v_uv);\n#endif", ON_SPRITE

const Rule rule_use_texture_off = {
    .name = "use-texture-off",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A 2D component's material leaves `USE_TEXTURE` off",
    .why = "The engine turns it on only in its own materials. Without it, the image or text is drawn as a "
           "solid rectangle.",
    .bad = {OPTIONAL_TEXTURE, .material = "\"_defines\": [{}]"},
    .good = {OPTIONAL_TEXTURE, .material = "\"_defines\": [{ \"USE_TEXTURE\": true }]"},
};

#define ON_BLIT_SCREEN                                                                                       \
    .body = "color = texture(inputTexture, v_uv);", .component = "\"__type__\": \"cc.BlitScreen\""

const Rule rule_unbound_pass_input = {
    .name = "unbound-pass-input",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "`#pragma rate` does not match what the render pass binds",
    .why = "A BlitScreen binds the camera's picture to `inputTexture`, but only under `#pragma rate "
           "inputTexture pass`. A material cannot set a sampler that has this pragma, so any other such "
           "sampler needs a custom pipeline to bind it.",
    .bad = {.frag = "uniform sampler2D inputTexture;", ON_BLIT_SCREEN},
    .good = {.frag = "#pragma rate inputTexture pass\nuniform sampler2D inputTexture;", ON_BLIT_SCREEN},
};

const Rule rule_particle_effect_name = {
    .name = "particle-effect-name",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A 3D particle system does not accept an effect with this name",
    .why =
        "The name, with its folders, must contain `particle`, and must contain `particle-gpu` exactly when "
        "the system runs on the GPU. Otherwise the engine rejects the material, and most versions draw the "
        "default particles in its place.",
    .bad = {.component = "\"__type__\": \"cc.ParticleSystem\""},
    .good = {.component = "\"__type__\": \"cc.ParticleSystem2D\""},
};

#define UI_ATTRIBUTES "a_position a_texCoord a_color"
#define INSTANCE_ATTRIBUTES "a_matWorld0 a_matWorld1 a_matWorld2"
// The model that holds the engine's box, sphere, plane and other shapes.
#define PRIMITIVES_UUID "1263d74c-8167-4928-91a6-4e2672411f47"

// NULL when they depend on a mesh.
static const char *attributes_of(const Renderer *renderer) {
    switch (renderer->kind) {
    case RENDERER_SPINE: return renderer->is_two_coloured ? UI_ATTRIBUTES " a_color2" : UI_ATTRIBUTES;
    case RENDERER_GRAPHICS: return "a_position a_color a_dist";
    case RENDERER_CPU_PARTICLES:
        return UI_ATTRIBUTES " a_texCoord1 a_texCoord2 a_texCoord3 a_texCoord4 a_color1 a_normal";
    case RENDERER_GPU_PARTICLES:
        return "a_position_starttime a_size_uv a_rotation_uv a_color a_dir_life a_rndSeed a_size_fid "
               "a_rotation "
               "a_uv a_texCoord a_texCoord3 a_normal a_color1";
    case RENDERER_TRAIL: return UI_ATTRIBUTES " a_texCoord1 a_texCoord2";
    case RENDERER_POST_PROCESS: return "a_position a_texCoord";
    default: return is_batched(renderer) ? UI_ATTRIBUTES : NULL;
    }
}

static bool lacks_attribute(const Renderer *renderer, const char *name) {
    // Zero is the right dark colour for a skeleton that has none. Creator 2 named it `a_color0`.
    if (may_be_skeleton(renderer) && !renderer->is_two_coloured && text_in_list(name, "a_color2 a_color0"))
        return false;
    if (attributes_of(renderer))
        return !text_in_list(name, attributes_of(renderer));
    return renderer->mesh && text_starts_with(renderer->mesh, PRIMITIVES_UUID) && text_equal(name, "a_color");
}

static bool check_attributes(const Drawing *drawing) {
    const Trace *trace = drawing->trace;
    const char *supplied = attributes_of(drawing->renderer);
    VEC_EACH (const TracedInput *const, entry, &trace->inputs) {
        const TracedInput *input = *entry;
        const char *name = atom_text(input->name);
        if (input->kind != TRACED_ATTRIBUTE || !(input->bit & trace_effective_inputs(trace)) ||
            !lacks_attribute(drawing->renderer, name))
            continue;
        bool moves_vertices = (input->bit & trace->position.inputs) != 0;
        Diagnostic *finding =
            report_drawing(drawing, &rule_unbound_attribute, input->first_read,
                           "%s has no `%s`, so it reads as zero and the %s may be wrong",
                           component_phrase(drawing), name, moves_vertices ? "shape" : "colours");
        Strings names = text_split(drawing->arena, supplied ? supplied : "", ' ');
        if (text_in_list(name, INSTANCE_ATTRIBUTES))
            diagnostic_help(finding, "turn off `USE_INSTANCING` in the material; only meshes are instanced");
        else if (supplied)
            diagnostic_help(finding, "read only what it has: %s", text_join(drawing->arena, &names, ", "));
        else
            diagnostic_help(finding,
                            "the built-in shapes have no vertex colours; use a property for the colour");
        return !moves_vertices;
    }
    return true;
}

static bool check_local_block(const Drawing *drawing) {
    const Renderer *renderer = drawing->renderer;
    const Trace *trace = drawing->trace;
    // Before 3.6, Spine and DragonBones changed from one release to the next.
    bool is_certain = drawing->release >= 306 || !may_be_skeleton(renderer);
    if (!trace->local_block.source || !is_batched(renderer) || renderer->has_local_vertices || !is_certain)
        return true;
    const TracedInput *read = NULL;
    VEC_EACH (const TracedInput *const, input, &trace->inputs)
        if (!read && (*input)->kind == TRACED_LOCAL && ((*input)->bit & trace_effective_inputs(trace)))
            read = *input;
    Diagnostic *finding = read
                              ? report_drawing(drawing, &rule_unbound_local_block, read->first_read,
                                               "%s is not drawn, because it has no `%s`",
                                               component_phrase(drawing), atom_text(read->name))
                              : report_drawing(drawing, &rule_unbound_local_block, trace->local_block,
                                               "%s is not drawn on WebGL2, because it has no `CCLocal` block",
                                               component_phrase(drawing));
    if (!read)
        finding->severity = SEVERITY_WARNING;
    if (macro_is_on(&drawing->macros, "USE_LOCAL") &&
        program_macro(drawing->pass->program, atom_of("USE_LOCAL")))
        diagnostic_help(finding, "turn off `USE_LOCAL` in `%s`", path_name(drawing->material->source->path));
    else if (drawing->effect->source->is_engine)
        diagnostic_help(finding, "this effect is for meshes; give the material an effect for sprites");
    else
        diagnostic_help(finding,
                        "its `a_position` is already in world space; put `CCLocal` and every use of it "
                        "under `#if USE_LOCAL`");
    return !read;
}

// The number after `key =` in a declaration's `layout(...)`, or -1.
static long layout_number(const ExpandedStage *stage, const Declaration *declaration, const char *key) {
    TokenSpan layout = span_slice(stage->code, declaration->layout, declaration->start);
    const Token *number = span_at(layout, span_find(layout, 0, atom_of(key)) + 2);
    return number->kind == TOKEN_NUMBER ? strtol(token_text(number), NULL, 0) : -1;
}

static void check_binding_number(const Drawing *drawing, const ExpandedStage *stage,
                                 const Declaration *sampler) {
    TargetSet chosen = drawing->lint->chosen_targets;
    long wanted = drawing->release < 304 ? 10 : drawing->release < 307 ? 11 : 12;
    const Token *name = sampler->variable.name;
    if ((chosen && !(chosen & TARGETS_SPIRV)) || name->origin.source->is_engine ||
        (layout_number(stage, sampler, "set") == 2 && layout_number(stage, sampler, "binding") == wanted))
        return;
    diagnostic_help(
        report_drawing(drawing, &rule_sprite_texture_binding, name->origin,
                       "%s has no image on Vulkan and Metal, where Creator %d.%d binds it at set 2, "
                       "binding %ld",
                       component_phrase(drawing), drawing->release / 100, drawing->release % 100, wanted),
        "declare it with `layout(set = 2, binding = %ld)`", wanted);
}

static bool check_sprite_declaration(const Drawing *drawing, const TracedInput *read) {
    for (Stage kind = 0; kind < STAGE_COMPUTE; kind++) {
        const ExpandedStage *stage = drawing->pass->program->stages[kind];
        VEC_EACH (const Declaration, sampler, &stage->declarations) {
            Origin place = sampler->variable.name->origin;
            if (place.source != read->declared.source || place.offset != read->declared.offset)
                continue;
            if (sampler->is_local) {
                check_binding_number(drawing, stage, sampler);
                return true;
            }
            diagnostic_help(
                report_drawing(drawing, &rule_unbound_sprite_texture, place,
                               "%s shows black or another image, because the engine does not bind "
                               "this sampler",
                               component_phrase(drawing)),
                "write `#pragma builtin(local)` on the line just above it");
            return false;
        }
    }
    return true;
}

static bool has_own_image(const Drawing *drawing) {
    if (drawing->renderer->kind == RENDERER_LABEL || drawing->renderer->kind == RENDERER_SPINE ||
        !drawing->renderer->scene)
        return true;
    TextureKind kind = bound_texture(drawing, atom_of(SPRITE_TEXTURE)).kind;
    return kind == TEXTURE_IMAGE || kind == TEXTURE_RENDERED;
}

static bool check_use_texture(const Drawing *drawing) {
    const Macro *macro = program_macro(drawing->pass->program, atom_of("USE_TEXTURE"));
    if (!macro || macro_is_on(&drawing->macros, "USE_TEXTURE") || !has_own_image(drawing) ||
        scripts_name(drawing, NAME_MACRO, "USE_TEXTURE"))
        return true;
    MacroSettings ticked = {0};
    VEC_EACH (const MacroSetting, setting, &drawing->macros)
        VEC_PUSH(drawing->arena, &ticked, *setting);
    VEC_PUSH(drawing->arena, &ticked, (MacroSetting){macro->name, atom_of("1")});
    const Trace *other = trace_with(drawing, &ticked);
    if (!other || !trace_input(other, SPRITE_TEXTURE, other->picture.inputs))
        return true;
    // A Sprite needs a frame to be drawn at all, so one with a computed picture gets a blank one.
    TextureAsset frame = bound_texture(drawing, atom_of(SPRITE_TEXTURE));
    if (frame.kind == TEXTURE_IMAGE && project_image_content(drawing->project, frame.path).is_one_colour)
        return true;
    const YamlNode *defines = material_defines(drawing->material, drawing->pass->index);
    diagnostic_help(report_drawing(drawing, &rule_use_texture_off, defines ? defines->origin : (Origin){0},
                                   "%s is drawn without its %s, because `USE_TEXTURE` is off",
                                   component_phrase(drawing),
                                   drawing->renderer->kind == RENDERER_LABEL ? "text" : "image"),
                    "turn on `USE_TEXTURE` in `%s`", path_name(drawing->material->source->path));
    return false;
}

// The only sampler that the picture depends on, if it is the material's and nothing gives it a texture.
static const TracedInput *only_empty_sampler(const Drawing *drawing) {
    const TracedInput *only = NULL;
    VEC_EACH (const TracedInput *const, input, &drawing->trace->inputs) {
        if ((*input)->kind != TRACED_SAMPLER || !((*input)->bit & drawing->trace->picture.inputs))
            continue;
        if (only)
            return NULL;
        only = *input;
    }
    if (!only || !drawing->project || only->declared.source->is_engine ||
        !program_material_uniform(drawing->pass->program, only->name) || sampler_uuid(drawing, only->name))
        return NULL;
    Properties properties = pass_properties(drawing->arena, drawing->pass);
    VEC_EACH (const Property, property, &properties)
        if (property->uniform && property->uniform->name->atom == only->name &&
            scripts_name(drawing, NAME_SET_PROPERTY, property->name))
            return NULL;
    return scripts_name(drawing, NAME_SET_PROPERTY, atom_text(only->name)) ||
                   scripts_change(drawing, SCRIPT_SETS_ANY_PROPERTY)
               ? NULL
               : only;
}

// The author takes a sampler of the material's to be the component's picture.
static bool check_own_sampler(const Drawing *drawing) {
    bool is_post_process = drawing->renderer->kind == RENDERER_POST_PROCESS;
    const TracedInput *sampler =
        is_post_process || has_own_image(drawing) ? only_empty_sampler(drawing) : NULL;
    // A mask or a noise may be optional. A sprite's picture gives both the colour and the alpha.
    const Trace *trace = drawing->trace;
    if (!sampler || !(sampler->bit & trace->colour.inputs) ||
        !(is_post_process || (sampler->bit & trace->alpha.alphas)) ||
        (is_post_process && text_equal(atom_text(sampler->name), "inputTexture")))
        return true;
    diagnostic_help(report_drawing(drawing,
                                   is_post_process ? &rule_unbound_pass_input : &rule_unbound_sprite_texture,
                                   sampler->declared,
                                   "%s shows a default texture, because its picture is not bound to `%s`",
                                   component_phrase(drawing), atom_text(sampler->name)),
                    "read %s, or give `%s` a texture in the material",
                    is_post_process ? "`inputTexture`, under `#pragma rate inputTexture pass`"
                                    : "`" SPRITE_TEXTURE "`, from `builtin/internal/sprite-texture`",
                    atom_text(sampler->name));
    return false;
}

static bool check_frame_exists(const Drawing *drawing) {
    TextureAsset frame = drawing->renderer->kind == RENDERER_SPRITE
                             ? bound_texture(drawing, atom_of(SPRITE_TEXTURE))
                             : (TextureAsset){0};
    if (frame.unreadable)
        report_unreadable_meta(drawing->project, frame.unreadable, drawing->lint->diagnostics);
    if (frame.kind != TEXTURE_MISSING)
        return true;
    Diagnostic *finding = report_drawing(drawing, &rule_missing_texture, drawing->renderer->frame_origin,
                                         "%s has no image, because its sprite frame is not in the project",
                                         component_phrase(drawing));
    finding->cause = atom_of(drawing->renderer->frame);
    diagnostic_help(finding,
                    frame.path
                        ? "its image is now imported as another type; change that, or pick the frame again"
                        : "restore the image with its `.meta` file, or pick the frame again");
    return false;
}

static bool check_sprite_texture(const Drawing *drawing) {
    const TracedInput *read =
        trace_input(drawing->trace, SPRITE_TEXTURE, trace_effective_inputs(drawing->trace));
    if (is_batched(drawing->renderer) || drawing->renderer->kind == RENDERER_SPRITE_3D)
        return read ? check_sprite_declaration(drawing, read)
                    : check_use_texture(drawing) && check_own_sampler(drawing);
    if (read)
        diagnostic_help(report_drawing(drawing, &rule_unbound_sprite_texture, read->first_read,
                                       "%s shows black or another image, because it has no `" SPRITE_TEXTURE
                                       "`",
                                       component_phrase(drawing)),
                        "declare a sampler of your own as a property, and set its texture in the material");
    return !read && (drawing->renderer->kind != RENDERER_POST_PROCESS || check_own_sampler(drawing));
}

static void check_pass_input(const Drawing *drawing, const TracedInput *sampler) {
    const char *name = atom_text(sampler->name);
    const Resource *resource =
        program_resource(drawing->pass->program, RESOURCE_SAMPLER_TEXTURE, sampler->name);
    if (!resource || resource->declaration->is_engine_owned || sampler->declared.source->is_engine)
        return;
    bool is_post_process = drawing->renderer->kind == RENDERER_POST_PROCESS;
    bool is_bound_by_pass = is_post_process && text_equal(name, "inputTexture");
    if (is_bound_by_pass && resource->is_material)
        diagnostic_help(
            report_drawing(drawing, &rule_unbound_pass_input, sampler->declared,
                           "%s fills the screen with a default texture, because the camera's picture "
                           "is not bound to this sampler",
                           component_phrase(drawing)),
            "write `#pragma rate inputTexture pass` above it");
    else if (!is_bound_by_pass && !resource->is_material && !scripts_change(drawing, SCRIPT_BINDS_PASS_INPUT))
        diagnostic_help(report_drawing(drawing, &rule_unbound_pass_input, sampler->declared,
                                       "%s reads an empty texture, because no render pass binds `%s`",
                                       component_phrase(drawing), name),
                        is_post_process ? "the camera's picture is named `inputTexture`"
                                        : "remove its `#pragma rate`, so that the material can set it");
}

bool check_bindings(const Drawing *drawing) {
    if (!check_frame_exists(drawing) || !check_local_block(drawing) || !check_sprite_texture(drawing) ||
        !check_attributes(drawing))
        return false;
    VEC_EACH (const TracedInput *const, input, &drawing->trace->inputs)
        if ((*input)->kind == TRACED_SAMPLER && ((*input)->bit & trace_effective_inputs(drawing->trace)))
            check_pass_input(drawing, *input);
    return true;
}

bool check_particle_effect(const Drawing *drawing) {
    bool is_gpu = drawing->renderer->kind == RENDERER_GPU_PARTICLES;
    if (!is_gpu && drawing->renderer->kind != RENDERER_CPU_PARTICLES)
        return true;
    const char *name = effect_asset_name(drawing->arena, drawing->lint->loader->surroundings,
                                         path_absolute(drawing->arena, drawing->effect->source->path));
    bool is_for_gpu = strstr(name, "particle-gpu") != NULL;
    if (is_gpu ? is_for_gpu : strstr(name, "particle") && !is_for_gpu)
        return true;
    diagnostic_help(report_drawing(drawing, &rule_particle_effect_name, (Origin){0},
                                   "%s rejects the effect `%s` because of its name, and may show the default "
                                   "particles",
                                   component_phrase(drawing), name),
                    is_gpu       ? "use an effect with `particle-gpu` in its name, or turn off Use GPU"
                    : is_for_gpu ? "use an effect without `particle-gpu` in its name, or turn on Use GPU"
                                 : "put `particle`, in lower case, in the name of the effect's file");
    return false;
}

// The engine looks up every default when the material starts, before it applies the material's own textures.
void check_default_textures(const Drawing *drawing) {
    Properties properties = pass_properties(drawing->arena, drawing->pass);
    VEC_EACH (const Property, property, &properties) {
        if (drawing->effect->source->is_engine || !property->uniform ||
            !default_texture_is_unknown(property) || property->value->kind != YAML_STRING ||
            yaml_get(property->node, "sampler"))
            continue;
        Diagnostic *finding =
            report_drawing(drawing, &rule_unknown_texture, property->value->origin,
                           "%s throws an exception when it loads, because there is no built-in texture `%s`",
                           component_phrase(drawing), property->value->text);
        finding->severity = is_certainly_drawn(drawing) ? SEVERITY_ERROR : SEVERITY_WARNING;
        suggest_default_texture(finding, property);
    }
}
