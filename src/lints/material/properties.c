// A material's values against the properties and uniforms that they set.
#include "lints/material/pass_entry.h"

#include "base/path.h"
#include "lints/material/values.h"
#include "lints/suggestion.h"
#include "project/creator_settings.h"
#include "project/index/index.h"

#define FADE                                                                                                 \
    .pass = "properties:\n  fade: { value: 1, editor: { range: [0, 1] } }",                                  \
    .frag = "uniform Params { float fade; };", .body = "color.a *= fade;"

const Rule rule_unknown_material_property = {
    .name = "unknown-material-property",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A material sets a property that its effect does not have",
    .why = "The engine drops the value with no warning. After a property is renamed, the material silently "
           "gets the default.",
    .bad = {FADE, .material = "\"_props\": [{ \"opacity\": 0.5 }]"},
    .good = {FADE, .material = "\"_props\": [{ \"fade\": 0.5 }]"},
};

const Rule rule_material_value_type = {
    .name = "material-value-type",
    .phase = PHASE_LINT,
    .summary = "A material's value does not fit its uniform",
    .why = "The engine checks the type only in a debug build. Otherwise it writes undefined components, "
           "which become NaN.",
    .bad = {FADE,
            .material = "\"_props\": [{ \"fade\": { \"__type__\": \"cc.Vec2\", \"x\": 1, \"y\": 1 } }]"},
    .good = {FADE, .material = "\"_props\": [{ \"fade\": 1 }]"},
};

#define MASK                                                                                                 \
    .pass = "properties:\n  mask: { value: white }", .frag = "uniform sampler2D mask;",                      \
    .body = "color *= texture(mask, v_uv);"

const Rule rule_missing_texture = {
    .name = "missing-texture",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A material's texture, or the frame of a Sprite that has the material, is not in the project",
    .why = "The material is drawn with a placeholder or the effect's default. A texture is lost when its "
           "image is "
           "deleted, is committed without its `.meta` file, or is imported as another type.",
    .bad =
        {MASK,
         .material =
             "\"_props\": [{ \"mask\": { \"__uuid__\": \"ffffffff-0000-4000-8000-000000000000@6c48a\" } }]"},
    .good = {MASK, .material = "\"_props\": [{}]"},
};

// What a material can set in the passes of one share.
typedef struct {
    Map properties;
    Map former_names; // that a migration will carry over
    Strings names;
} Settable;

static void add_settable(Arena *arena, Settable *settable, const Pass *pass) {
    Properties properties = pass_properties(arena, pass);
    VEC_EACH (const Property, property, &properties) {
        if (map_get(&settable->properties, atom_of(property->name)))
            continue;
        map_put(arena, &settable->properties, atom_of(property->name), property);
        VEC_PUSH(arena, &settable->names, property->name);
    }
    YAML_EACH (entry, yaml_get(yaml_get(pass->node, "migrations"), "properties"), YAML_MAP) {
        const YamlNode *former = yaml_get(entry->value, "formerlySerializedAs");
        if (yaml_truthy(yaml_get(entry->value, "removeImmediately")))
            map_add(arena, &settable->former_names, atom_of(entry->key->text));
        if (former)
            map_add(arena, &settable->former_names, atom_intern(former->text, strcspn(former->text, ".!")));
    }
}

// A material can set any uniform of a pass, listed or not. The name is NULL when there is none.
static Property find_property(const MaterialShare *share, const Settable *settable, const char *name) {
    const Property *listed = map_get(&settable->properties, atom_of(name));
    if (listed)
        return *listed;
    VEC_EACH (const Pass *const, pass, &share->passes) {
        Property unlisted = settable_property(share->diagnostics->arena, share->effect, *pass, name);
        if (unlisted.name)
            return unlisted;
    }
    return (Property){0};
}

static const char *texture_class(const YamlNode *node) {
    const YamlNode *type = yaml_get(node, "__expectedType__");
    return type ? type->text : "";
}

static bool fits_sampler(const YamlNode *node, const Variable *sampler) {
    bool wants_cube = text_equal(token_text(sampler->type_name), "samplerCube");
    return wants_cube ? !text_in_list(texture_class(node), "cc.Texture2D cc.RenderTexture")
                      : !text_equal(texture_class(node), "cc.TextureCube");
}

static bool fits(const YamlNode *node, MaterialValue value, const Property *property) {
    if (value.kind == MATERIAL_DEFAULT)
        return true;
    if (property->uniform->type.base == TYPE_OPAQUE)
        return value.kind == MATERIAL_TEXTURE && fits_sampler(node, property->uniform);
    return property_takes(property, value.count);
}

static const char *describe(Arena *arena, const YamlNode *node) {
    const YamlNode *type = yaml_get(node, "__type__");
    if (type || *texture_class(node))
        return arena_printf(arena, "a `%s`", type ? type->text : texture_class(node));
    if (node->kind == YAML_LIST)
        return arena_printf(arena, "a list of %zu", node->entries.count);
    return yaml_get(node, "__uuid__") ? "a texture" : yaml_kind_name(node);
}

static void report_type(const Property *property, const YamlNode *node, Diagnostics *diagnostics) {
    const Variable *uniform = property->uniform;
    const char *wanted = property_type_name(diagnostics->arena, property);
    const YamlNode *type = yaml_get(node, "__type__");
    Diagnostic *diagnostic =
        diagnose(diagnostics, &rule_material_value_type, type ? type->origin : node->origin,
                 "`%s` needs a `%s`, but the material has %s", property->name, wanted,
                 describe(diagnostics->arena, node));
    diagnostic_note(diagnostic, origin_in_user_code(uniform->name->origin), "the uniform");
    diagnostic_help(diagnostic, "set it again in the material's inspector");
}

static void check_range(const Property *property, const YamlNode *node, MaterialValue value,
                        Diagnostics *diagnostics) {
    PropertyRange range = property_range(property);
    for (size_t i = 0; value.kind == MATERIAL_NUMBERS && i < property->components; i++) {
        double number = value.numbers[i];
        if (number >= range.low && number <= range.high)
            continue;
        diagnostic_note(diagnose(diagnostics, &rule_material_value_range, node->origin,
                                 "`%s` has %g, which is %s", property->name, number,
                                 describe_miss(diagnostics->arena, number, range.low, range.high)),
                        range.origin, "the range");
        return;
    }
}

static void check_texture_exists(const MaterialShare *share, const Property *property, const YamlNode *node) {
    const Project *project = share->surroundings->project;
    const YamlNode *uuid = yaml_get(node, "__uuid__");
    if (!project || creator_release(project->version) < 300)
        return;
    TextureAsset texture = project_texture(project, uuid->text);
    if (texture.unreadable)
        report_unreadable_meta(project, texture.unreadable, share->diagnostics);
    if (texture.kind != TEXTURE_MISSING)
        return;
    Diagnostic *finding = diagnose(
        share->diagnostics, &rule_missing_texture, uuid->origin,
        "the texture of `%s` is not in the project, so a placeholder takes its place", property->name);
    finding->subject = atom_of(property->name);
    finding->cause = atom_of(uuid->text);
    if (texture.path)
        diagnostic_help(finding,
                        "`%s` is now imported as another type; change that, or pick the texture again",
                        path_name(texture.path));
    else
        diagnostic_help(finding, "restore the image with its `.meta` file, or pick the texture again");
}

// Returns whether its type is right.
static bool check_element(const MaterialShare *share, const Property *property, const YamlNode *node) {
    Diagnostics *diagnostics = share->diagnostics;
    MaterialValue value = material_value(node);
    if (!fits(node, value, property)) {
        report_type(property, node, diagnostics);
        return false;
    }
    check_range(property, node, value, diagnostics);
    if (value.kind == MATERIAL_TEXTURE)
        check_texture_exists(share, property, node);
    if (value.kind == MATERIAL_NUMBERS && value.count <= 4)
        check_colour_numbers(property, value.numbers, value.count, node->origin, diagnostics);
    if (value.kind == MATERIAL_COLOUR) {
        double bytes[] = {value.numbers[0] * UINT8_MAX, value.numbers[1] * UINT8_MAX,
                          value.numbers[2] * UINT8_MAX, value.numbers[3] * UINT8_MAX};
        check_colour_bytes(property->name, bytes, COUNT_OF(bytes), node->origin, diagnostics);
    }
    if (value.count > 1 && !share->effect->is_creator2)
        check_native_value(property, value.count, describe(diagnostics->arena, node),
                           surroundings_release(share->surroundings), yaml_get(node, "__type__")->origin,
                           diagnostics);
    return true;
}

static void check_value(const MaterialShare *share, const Property *property, const YamlNode *node) {
    const Variable *uniform = property->uniform;
    // Elements past the end would be written over the next uniform.
    bool is_too_long = uniform->count > 0 && node->entries.count > (size_t)uniform->count;
    if (node->kind != YAML_LIST || is_too_long) {
        check_element(share, property, node);
        return;
    }
    YAML_EACH (element, node, YAML_LIST)
        if (!check_element(share, property, element->value))
            return;
}

void check_material_properties(const MaterialShare *share, const YamlNode *values) {
    Settable settable = {0};
    VEC_EACH (const Pass *const, pass, &share->passes)
        add_settable(share->diagnostics->arena, &settable, *pass);
    YAML_EACH (entry, values, YAML_MAP) {
        const char *name = entry->key->text;
        Property property = find_property(share, &settable, name);
        if (property.uniform && property.uniform->type.base != TYPE_UNKNOWN)
            check_value(share, &property, entry->value);
        if (!property.name && entry->value->kind != YAML_NULL &&
            !map_get(&settable.former_names, atom_of(name)))
            suggest_name(
                report_unknown_in_share(share, &rule_unknown_material_property, "property", entry->key), name,
                &settable.names);
    }
}
