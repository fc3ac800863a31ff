// What the stages of a program declare between them, and the bindings and locations that they get.
#include "effect/steps.h"

#include "base/version.h"
#include "glsl/preprocess/condition.h"
#include "rewrite/code_edits.h"

static FixFunction rename_block, drop_written_slot;

const Rule rule_block_name_clash = {
    .name = "block-name-clash",
    .efx = "EFX2207",
    .summary = "Two different uniform blocks have one name",
    .why = "The stages of a pass share a block by its name, so each declaration must list the same members "
           "with the same precisions.",
    .fix = rename_block,
    .bad = {.vert = "uniform Params { vec4 shift; };", .frag = "uniform Params { vec4 tint; };"},
    .good = {.vert = "uniform Motion { vec4 shift; };", .frag = "uniform Params { vec4 tint; };"},
};

const Rule rule_repeated_binding = {
    .name = "repeated-binding",
    .efx = "EFX2600",
    .summary = "Two declarations have the same hand-written binding or location",
    .why = "Each needs its own number, even when they are under different macros. The importer numbers them "
           "when none is written.",
    .fix = drop_written_slot,
    .bad = {.frag =
                "layout(binding = 0) uniform sampler2D mask;\nlayout(binding = 0) uniform sampler2D noise;"},
    .good = {.frag = "uniform sampler2D mask;\nuniform sampler2D noise;"},
};

#define BINDING_ORDER                                                                                        \
    "Material bindings count from 0 without gaps: blocks, combined samplers, samplers, textures, buffers, "  \
    "images. A number written by hand may only swap places within its own kind."
#define ONLY_ON_NEW_APIS(declaration) "#if __VERSION__ >= 450\n  " declaration "\n#endif"

const Rule rule_block_binding = {
    .name = "block-binding",
    .efx = "EFX2601",
    .summary = "A block's hand-written binding is out of order",
    .why = BINDING_ORDER,
    .fix = drop_written_slot,
    .bad = {.frag = "layout(binding = 3) uniform Params { vec4 tint; };"},
    .good = {.frag = "uniform Params { vec4 tint; };"},
};

const Rule rule_combined_sampler_binding = {
    .name = "combined-sampler-binding",
    .efx = "EFX2602",
    .summary = "A combined sampler's hand-written binding is out of order",
    .why = BINDING_ORDER,
    .fix = drop_written_slot,
    .bad = {.frag = "layout(set = 2, binding = 12) uniform sampler2D mask;"},
    .good = {.frag = "uniform sampler2D mask;"},
};

const Rule rule_buffer_binding = {
    .name = "buffer-binding",
    .efx = "EFX2603",
    .summary = "A storage buffer's hand-written binding is out of order",
    .why = BINDING_ORDER,
    .fix = drop_written_slot,
    .bad = {.frag = ONLY_ON_NEW_APIS("layout(binding = 3) readonly buffer Cells { vec4 cells[]; };")},
    .good = {.frag = ONLY_ON_NEW_APIS("readonly buffer Cells { vec4 cells[]; };")},
};

const Rule rule_image_binding = {
    .name = "image-binding",
    .efx = "EFX2604",
    .summary = "An image's hand-written binding is out of order",
    .why = BINDING_ORDER,
    .fix = drop_written_slot,
    .bad = {.frag = ONLY_ON_NEW_APIS("layout(rgba8, binding = 3) writeonly uniform image2D canvas;")},
    .good = {.frag = ONLY_ON_NEW_APIS("layout(rgba8) writeonly uniform image2D canvas;")},
};

const Rule rule_texture_binding = {
    .name = "texture-binding",
    .efx = "EFX2605",
    .summary = "A separate texture's hand-written binding is out of order",
    .why = BINDING_ORDER,
    .fix = drop_written_slot,
    .bad = {.frag = ONLY_ON_NEW_APIS("layout(binding = 3) uniform texture2D picture;")},
    .good = {.frag = ONLY_ON_NEW_APIS("uniform texture2D picture;")},
};

const Rule rule_sampler_binding = {
    .name = "sampler-binding",
    .efx = "EFX2606",
    .summary = "A separate sampler's hand-written binding is out of order",
    .why = BINDING_ORDER,
    .fix = drop_written_slot,
    .bad = {.frag = ONLY_ON_NEW_APIS("layout(binding = 3) uniform sampler smoothly;")},
    .good = {.frag = ONLY_ON_NEW_APIS("uniform sampler smoothly;")},
};

const Rule rule_location_order = {
    .name = "location-order",
    .efx = "EFX2607",
    .summary = "An attribute's or varying's hand-written location is out of order",
    .why = "Locations count from 0 without gaps. The importer numbers them when none is written.",
    .fix = drop_written_slot,
    .bad = {.vert = "layout(location = 7) in vec4 a_color;"},
    .good = {.vert = "in vec4 a_color;"},
};

static void rename_block(Rewrite *rewrite, const SyntaxToken *at) {
    if (at->parent->kind != NODE_INTERFACE_BLOCK)
        return;
    rewrite_token(rewrite, at, rewrite_fresh_name(rewrite, syntax_text(at), at));
    rewrite_risk(rewrite, "a script or pipeline that finds the block `%s` by name gets the other one",
                 syntax_text(at));
}

static void drop_written_slot(Rewrite *rewrite, const SyntaxToken *at) {
    const Node *slot = node_enclosing(at->parent, NODE_LAYOUT_ITEM);
    if (!slot || slot->parent->has_error)
        return;
    Nodes kept = {0};
    // The importer writes a `set` along with each binding.
    EACH_CHILD (item, slot->parent)
        if (item != slot && node_atom(item) != A_SET)
            VEC_PUSH(rewrite->arena, &kept, item);
    rewrite_layout(rewrite, slot->parent, &kept);
    rewrite_risk(rewrite,
                 "the importer chooses the number, so a pipeline that binds by number must follow it");
}

static const Rule *const order_rules[RESOURCE_KIND_COUNT] = {
    [RESOURCE_BLOCK] = &rule_block_binding,      [RESOURCE_SAMPLER_TEXTURE] = &rule_combined_sampler_binding,
    [RESOURCE_SAMPLER] = &rule_sampler_binding,  [RESOURCE_TEXTURE] = &rule_texture_binding,
    [RESOURCE_BUFFER] = &rule_buffer_binding,    [RESOURCE_IMAGE] = &rule_image_binding,
    [RESOURCE_ATTRIBUTE] = &rule_location_order, [RESOURCE_VARYING] = &rule_location_order,
};

// The numbers that the resources of one kind share.
typedef struct {
    int first, end;
} Slots;

static uint64_t resource_key(ResourceKind kind, uint64_t name_or_slot) {
    return name_or_slot * RESOURCE_KIND_COUNT + kind;
}

const Resource *program_resource(const Program *program, ResourceKind kind, Atom name) {
    size_t position = map_index(&program->resource_positions, resource_key(kind, name));
    return position == MAP_NO_INDEX ? NULL : &program->resources.items[position];
}

const Variable *program_material_uniform(const Program *program, Atom name) {
    return map_get(&program->material_uniforms, name);
}

static Resource *resource_of(Program *program, const Declaration *declaration) {
    return (Resource *)program_resource(program, declaration->kind, declaration->variable.name->atom);
}

static bool same_members(const Declaration *left, const Declaration *right) {
    for (size_t i = 0; i < left->members.count && i < right->members.count; i++) {
        const Variable *one = &left->members.items[i];
        const Variable *other = &right->members.items[i];
        if (one->name->atom != other->name->atom || one->type_name->atom != other->type_name->atom ||
            one->count != other->count || one->is_array != other->is_array ||
            (one->precision ? one->precision->atom : A_NONE) !=
                (other->precision ? other->precision->atom : A_NONE))
            return false;
    }
    return left->members.count == right->members.count;
}

static void add_declaration(Arena *arena, Program *program, Stage stage, const Declaration *declaration,
                            Diagnostics *diagnostics) {
    const Token *name = declaration->variable.name;
    Resource *resource = resource_of(program, declaration);
    if (!resource) {
        map_put_index(arena, &program->resource_positions, resource_key(declaration->kind, name->atom),
                      program->resources.count);
        VEC_PUSH(
            arena, &program->resources,
            (Resource){.declaration = declaration, .slot = -1, .is_material = !declaration->is_engine_owned});
        resource = &VEC_LAST(&program->resources);
    } else if (!same_members(resource->declaration, declaration)) {
        Diagnostic *diagnostic = diagnose(diagnostics, &rule_block_name_clash, name->origin,
                                          "another block named `%s` has different members", token_text(name));
        diagnostic_note(diagnostic, resource->declaration->variable.name->origin, "the other block");
        diagnostic_help(diagnostic, "rename one, or share one declaration through `#include`");
        program->broken = true;
    }
    if (!(resource->stages & 1U << stage) && declaration->kind == RESOURCE_BLOCK)
        VEC_EACH (const Variable, member, &declaration->members)
            program->uniform_vectors[stage] +=
                (type_components(member->type) + 3) / 4 * (size_t)member->count;
    resource->stages |= 1U << stage;
    resource->is_material &= !map_get(&program->stages[stage]->per_pass, name->atom);
}

// Such a sampler takes the input's place on devices that have no subpasses.
static bool replaces_subpass_input(const Program *program, const Declaration *declaration) {
    return declaration->kind == RESOURCE_SAMPLER_TEXTURE &&
           program_resource(program, RESOURCE_SUBPASS_INPUT, declaration->variable.name->atom);
}

// The engine's deferred lighting gave such samplers bindings up to 3.7.0, so those importers accepted them.
static bool is_binding_unchecked(const Program *program, const Declaration *declaration,
                                 const char *version) {
    return version && version_number(version) < version_number("3.7.1") &&
           replaces_subpass_input(program, declaration);
}

static bool takes_slot(const Program *program, const Declaration *declaration) {
    ResourceKind kind = declaration->kind;
    if (replaces_subpass_input(program, declaration))
        return false;
    return !declaration->is_engine_owned || (kind != RESOURCE_BLOCK && kind != RESOURCE_SAMPLER_TEXTURE &&
                                             kind != RESOURCE_BUFFER && kind != RESOURCE_IMAGE);
}

static void number_in_order(Program *program, Slots slots[RESOURCE_KIND_COUNT]) {
    int next = 0;
    for (ResourceKind kind = 0; kind < RESOURCE_LOOSE_UNIFORM; kind++) {
        if (kind >= RESOURCE_ATTRIBUTE)
            next = 0;
        slots[kind].first = next;
        VEC_EACH (Resource, resource, &program->resources)
            if (resource->declaration->kind == kind && takes_slot(program, resource->declaration))
                resource->slot = next++;
        slots[kind].end = next;
    }
}

const Token *declaration_written_slot(const ExpandedStage *stage, const Declaration *declaration) {
    for (size_t i = declaration->layout; i + 2 < declaration->start; i++) {
        const Token *token = &stage->code.items[i];
        if ((token->atom == A_BINDING || token->atom == A_LOCATION) && token[1].atom == A_ASSIGN &&
            token[2].kind == TOKEN_NUMBER)
            return token + 2;
    }
    return NULL;
}

// Gives the resource the slot that was written for it, and its old one to whichever had that.
static void claim_slot(Program *program, Resource *resource, int slot) {
    VEC_EACH (Resource, other, &program->resources)
        if (other->declaration->kind == resource->declaration->kind && other->slot == slot)
            other->slot = resource->slot;
    resource->slot = slot;
}

// Attributes keep their order of declaration, stepping over the locations written by hand. One that is
// declared twice uses up two locations, and keeps the second.
static void renumber_attributes(Program *program, const ExpandedStage *stage, const Map *claimed) {
    int next = 0;
    VEC_EACH (const Declaration, declaration, &stage->declarations) {
        Resource *resource = resource_of(program, declaration);
        if (declaration->kind != RESOURCE_ATTRIBUTE || declaration->is_engine_owned ||
            map_get(claimed, resource_key(RESOURCE_ATTRIBUTE, (uint64_t)resource->slot)) == resource)
            continue;
        while (map_get(claimed, resource_key(RESOURCE_ATTRIBUTE, (uint64_t)next)))
            next++;
        resource->slot = next++;
    }
}

static void apply_written_slots(Arena *arena, Program *program, const ExpandedStage *stage,
                                const Slots slots[], const char *version, Diagnostics *diagnostics) {
    Map claimed = {0};
    VEC_EACH (const Declaration, declaration, &stage->declarations) {
        ResourceKind kind = declaration->kind;
        const Token *number = declaration_written_slot(stage, declaration);
        uint64_t slot = 0;
        if (!number || declaration->is_engine_owned || !order_rules[kind] ||
            is_binding_unchecked(program, declaration, version) ||
            !integer_literal(token_text(number), &slot))
            continue;
        const char *name = token_text(declaration->variable.name);
        const char *what = kind >= RESOURCE_ATTRIBUTE ? "location" : "binding";
        Resource *resource = resource_of(program, declaration);
        const Resource *rival = map_get(&claimed, resource_key(kind, slot));
        if (slot < (uint64_t)slots[kind].first || slot >= (uint64_t)slots[kind].end) {
            Diagnostic *diagnostic = diagnose(
                diagnostics, order_rules[kind], number->origin,
                "the %s of `%s` does not fit the importer's order%s", what, name,
                slots[kind].first < slots[kind].end ? arena_printf(arena, ", which has %d to %d for its kind",
                                                                   slots[kind].first, slots[kind].end - 1)
                                                    : "");
            diagnostic_help(diagnostic, "remove the `layout`; the importer assigns the number");
        } else if (rival && rival != resource) {
            Diagnostic *diagnostic =
                diagnose(diagnostics, &rule_repeated_binding, number->origin, "`%s` has the same %s as `%s`",
                         name, what, token_text(rival->declaration->variable.name));
            diagnostic_note(diagnostic, rival->declaration->variable.name->origin, "the other declaration");
        } else {
            map_put(arena, &claimed, resource_key(kind, slot), resource);
            claim_slot(program, resource, (int)slot);
        }
    }
    if (stage->stage != STAGE_VERTEX)
        return;
    renumber_attributes(program, stage, &claimed);
    VEC_EACH (Resource, resource, &program->resources)
        resource->vertex_slot = resource->slot;
}

static void index_material_uniforms(Arena *arena, Program *program) {
    // Backwards, so that the first declaration of a name is the one that stays.
    for (size_t i = program->resources.count; i-- > 0;) {
        const Declaration *declaration = program->resources.items[i].declaration;
        if (!program->resources.items[i].is_material)
            continue;
        if (declaration->kind == RESOURCE_SAMPLER_TEXTURE || declaration->kind == RESOURCE_LOOSE_UNIFORM)
            map_put(arena, &program->material_uniforms, declaration->variable.name->atom,
                    &declaration->variable);
        if (declaration->kind == RESOURCE_BLOCK)
            VEC_EACH (const Variable, member, &declaration->members)
                map_put(arena, &program->material_uniforms, member->name->atom, member);
    }
}

void collect_resources(Arena *arena, Program *program, const char *version, Diagnostics *diagnostics) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (program->stages[stage])
            VEC_EACH (const Declaration, declaration, &program->stages[stage]->declarations)
                add_declaration(arena, program, stage, declaration, diagnostics);
    Slots slots[RESOURCE_KIND_COUNT] = {{0}};
    number_in_order(program, slots);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (program->stages[stage] && !program->is_creator2)
            apply_written_slots(arena, program, program->stages[stage], slots, version, diagnostics);
    index_material_uniforms(arena, program);
}
