// Works out the variant that each component selects, traces it once, and gives it to the rules.
#include "lints/components/drawing.h"

#include "effect/property.h"
#include "variants/space.h"
#include "variants/variant_text.h"

#include <math.h>

bool macro_is_on(const MacroSettings *macros, const char *name) {
    Atom value = macro_setting(macros, atom_of(name));
    return value && !text_equal(atom_text(value), "0");
}

bool scripts_change(const Drawing *drawing, unsigned changes) {
    return drawing->project && (project_scripts(drawing->project)->changes & changes);
}

bool scripts_name(const Drawing *drawing, ScriptNameKind kind, const char *name) {
    return drawing->project &&
           table_get(&project_scripts(drawing->project)->names, text_pair_key(name, kind, 0));
}

bool pass_draws(const Drawing *drawing) {
    const Pass *pass = drawing->pass;
    const YamlNode *phase = yaml_get(pass->node, "phase");
    const YamlNode *needed = yaml_get(pass->node, "switch");
    if (pass->technique != drawing->material->technique_index || !pass->program || pass->program->broken ||
        !pass->program->stages[STAGE_FRAGMENT])
        return false;
    if (yaml_truthy(needed) && !macro_is_on(&drawing->macros, needed->text))
        return false;
    if (drawing->renderer->kind == RENDERER_POST_PROCESS)
        return pass->index == 0;
    return !phase || text_in_list(phase->text, "default forward");
}

static const YamlNode *material_property(const Drawing *drawing, const char *name) {
    const Pass *owner = pass_property_owner(drawing->effect, drawing->pass);
    return yaml_get(material_properties(drawing->material, owner->index), name);
}

const char *sampler_uuid(const Drawing *drawing, Atom sampler) {
    const char *uuid = drawing->renderer->frame;
    if (!text_equal(atom_text(sampler), SPRITE_TEXTURE)) {
        uuid = material_value(material_property(drawing, atom_text(sampler))).uuid;
        Properties properties =
            pass_properties(drawing->arena, pass_property_owner(drawing->effect, drawing->pass));
        VEC_EACH (const Property, property, &properties)
            if (!uuid && property->uniform && property->uniform->name->atom == sampler)
                uuid = material_value(material_property(drawing, property->name)).uuid;
    }
    return uuid;
}

TextureAsset bound_texture(const Drawing *drawing, Atom sampler) {
    const char *uuid = sampler_uuid(drawing, sampler);
    return uuid && drawing->project ? project_texture(drawing->project, uuid) : (TextureAsset){0};
}

bool shows_render_texture(const Drawing *drawing) {
    // With this macro, a script puts a render texture in place of the frame.
    return macro_is_on(&drawing->macros, "SAMPLE_FROM_RT") ||
           bound_texture(drawing, atom_of(SPRITE_TEXTURE)).kind == TEXTURE_RENDERED;
}

static void add_property_value(const Drawing *drawing, const Property *property, Value *value) {
    MaterialValue given = material_value(material_property(drawing, property->name));
    for (size_t i = 0; i < property->components && property->first_component + i < value->count; i++) {
        double *number = &value->at[property->first_component + i];
        if (i < given.count)
            *number = given.numbers[i];
        else if (isnan(*number))
            property_default_component(property, i, number);
    }
}

// From the atom of each uniform that a property sets to its Value.
static Map uniform_values(const Drawing *drawing) {
    Map values = {0};
    Properties properties =
        pass_properties(drawing->arena, pass_property_owner(drawing->effect, drawing->pass));
    VEC_EACH (const Property, property, &properties) {
        const Variable *uniform = property->uniform;
        if (!uniform || !type_is_numeric(uniform->type) || uniform->type.columns != 1 || uniform->is_array)
            continue;
        Value *value = map_get(&values, uniform->name->atom);
        if (!value) {
            value = ARENA_NEW(drawing->arena, Value);
            *value = (Value){uniform->type.rows, {NAN, NAN, NAN, NAN}};
            map_put(drawing->arena, &values, uniform->name->atom, value);
        }
        add_property_value(drawing, property, value);
    }
    return values;
}

typedef struct {
    const Unit *vertex, *fragment;
} Units;

// Many materials select the same variant.
static const Units *units_for(const Drawing *drawing, const MacroSettings *macros) {
    Arena *arena = drawing->lint->diagnostics->arena;
    Program *program = drawing->pass->program;
    Buffer key = {.arena = drawing->arena};
    key_add_number(&key, (uintptr_t)program);
    VEC_EACH (const Macro, macro, &program->macros)
        key_add_number(&key, macro_setting(macros, macro->name));
    Units *units = table_get(&drawing->lint->units, buffer_key(&key));
    if (!units) {
        Backend backend = backend_for_target(TARGET_WEBGL2, false);
        units = ARENA_NEW(arena, Units);
        units->vertex = variant_unit(arena, drawing->effect, program, STAGE_VERTEX, &backend, macros);
        units->fragment = variant_unit(arena, drawing->effect, program, STAGE_FRAGMENT, &backend, macros);
        table_put(arena, &drawing->lint->units, buffer_key(&key), units);
    }
    return units;
}

const Trace *trace_with(const Drawing *drawing, const MacroSettings *macros) {
    const Units *units = units_for(drawing, macros);
    Map uniforms = uniform_values(drawing);
    return units->vertex && units->fragment
               ? trace_program(drawing->arena, units->vertex, units->fragment, &uniforms)
               : NULL;
}

static void set_macro(Drawing *drawing, const char *name, bool is_on) {
    VEC_PUSH(drawing->arena, &drawing->macros, (MacroSetting){atom_of(name), atom_of(is_on ? "1" : "0")});
}

static void select_variant(Drawing *drawing) {
    const Renderer *renderer = drawing->renderer;
    MacroSettings own =
        material_pass_macros(drawing->arena, drawing->material, drawing->effect, drawing->pass);
    drawing->macros = pass_pins(drawing->arena, drawing->pass, &own, &drawing->lint->pins);
    if (renderer->kind == RENDERER_SPINE || renderer->kind == RENDERER_PARTICLES_2D)
        set_macro(drawing, "USE_LOCAL", renderer->has_local_vertices);
    if (renderer->kind == RENDERER_SPINE)
        set_macro(drawing, "TWO_COLORED", renderer->is_two_coloured);
}

// The engine's own effects suit the 3D components that they are made for, and they are the largest to trace.
static bool is_worth_tracing(const Drawing *drawing) {
    if (!drawing->effect->source->is_engine || is_batched(drawing->renderer))
        return true;
    if (drawing->renderer->kind != RENDERER_MESH)
        return false;
    YAML_EACH (entry, material_properties(drawing->material, drawing->pass->index), YAML_MAP)
        if (material_value_is_rendered(entry->value))
            return true;
    return program_resource(drawing->pass->program, RESOURCE_SAMPLER_TEXTURE, atom_of(SPRITE_TEXTURE)) !=
           NULL;
}

static void check_traced(const Drawing *drawing) {
    if (!check_bindings(drawing))
        return;
    check_transform(drawing);
    check_coordinates(drawing);
    check_blending(drawing);
}

// What decides the variant, besides the material.
static Key variant_key(const Drawing *drawing) {
    const Renderer *renderer = drawing->renderer;
    return pair_key((uintptr_t)drawing->pass, (uint64_t)renderer->kind << 2 |
                                                  (uint64_t)renderer->has_local_vertices << 1 |
                                                  renderer->is_two_coloured);
}

// `variants` has a Drawing for each key that has been met.
static void check_pass(Drawing drawing, Table *variants) {
    const Drawing *same = table_get(variants, variant_key(&drawing));
    if (!same) {
        select_variant(&drawing);
        if (pass_draws(&drawing) && is_worth_tracing(&drawing))
            drawing.trace = trace_with(&drawing, &drawing.macros);
        same = arena_copy(drawing.arena, &drawing, sizeof drawing);
        table_put(drawing.arena, variants, variant_key(&drawing), same);
    }
    drawing.macros = same->macros;
    drawing.trace = same->trace;
    if (!pass_draws(&drawing))
        return;
    check_default_textures(&drawing);
    check_stencil_order(&drawing);
    if (drawing.trace)
        check_traced(&drawing);
}

void lint_components(ComponentLint *lint, const Material *material, Effect *effect,
                     const Renderers *renderers) {
    Arena scratch = {0};
    Table variants = {0};
    const Surroundings *surroundings = lint->loader->surroundings;
    Drawing drawing = {.lint = lint,
                       .arena = &scratch,
                       .project = surroundings->project,
                       .material = material,
                       .effect = effect,
                       .release = surroundings_release(surroundings)};
    for (size_t i = 0; !effect->is_creator2 && !material->is_creator2 && i < renderers->count; i++) {
        drawing.renderer = &renderers->items[i];
        drawing.pass = NULL;
        if (!check_particle_effect(&drawing))
            continue;
        VEC_EACH (const Pass, pass, &effect->passes) {
            drawing.pass = pass;
            if (pass->technique == material->technique_index)
                check_pass(drawing, &variants);
        }
    }
    arena_release(&scratch);
}

void lint_as_sprite(const Material *material, Effect *effect, const MacroSettings *pins,
                    Diagnostics *diagnostics) {
    Surroundings surroundings = {.search = *effect->search};
    Loader loader = {
        .surroundings = &surroundings, .arena = diagnostics->arena, .source_arena = diagnostics->arena};
    // The binding's number does not matter to GL, which is what draws the sprite.
    ComponentLint lint = {
        .loader = &loader, .pins = *pins, .chosen_targets = TARGETS_DEFAULT, .diagnostics = diagnostics};
    Renderer sprite = {.kind = RENDERER_SPRITE, .type = "Sprite", .node = "", .is_active = true};
    lint_components(&lint, material ? material : &(Material){.source = effect->source}, effect,
                    &(Renderers){.items = &sprite, .count = 1});
}
