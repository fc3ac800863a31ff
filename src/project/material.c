// Reads materials in the layouts of Creator 3 and Creator 2.
#include "project/material.h"

#include "base/path.h"
#include "diagnostics/damage.h"
#include "effect/property.h"
#include "yaml/from_json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const Rule rule_invalid_material = {
    .name = "invalid-material",
    .phase = PHASE_LINT,
    .hides_faults = true,
    .summary = "A `.mtl` file is not a material",
    .why = "A material is a JSON object whose `__type__` is `cc.Material`.",
    .bad = {.material = "\"__type__\": \"cc.Mesh\""},
    .good = {.material = "\"__type__\": \"cc.Material\""},
};

static size_t read_index(const YamlNode *node) {
    // The editor has been known to save the index as a string.
    double index = node->kind == YAML_STRING ? strtod(node->text, NULL) : node->number;
    return index >= 0 && index <= UINT16_MAX && index == floor(index) ? (size_t)index : SIZE_MAX;
}

static void report_unreadable(const YamlDocument *document, const Source *source, Diagnostics *diagnostics) {
    if (document->past_limit) {
        diagnostics_refuse(diagnostics, document->error_origin, "%s", document->error);
        return;
    }
    // A model in Wavefront's OBJ format comes with such a file, which no component can use.
    if (text_starts_with(source->text + source->start, "newmtl ") || strstr(source->text, "\nnewmtl ")) {
        Diagnostic *finding =
            diagnose(diagnostics, &rule_invalid_material, (Origin){.source = source, .offset = source->start},
                     "this is the material library of an OBJ model, which Creator cannot import");
        finding->severity = SEVERITY_WARNING;
        diagnostic_help(finding, "move it out of `assets`");
        return;
    }
    Damage damage = find_json_damage(diagnostics->arena, source);
    diagnose(diagnostics, &rule_invalid_material, damage.origin, "%s", damage.cause)->help = damage.cure;
}

static bool read_object(const Source *source, const YamlNode *object, Material *material,
                        Diagnostics *diagnostics) {
    const YamlNode *root = yaml_is(object, YAML_LIST) ? yaml_at(object, 0) : object;
    const YamlNode *type = yaml_get(root, "__type__");
    if (!type || !text_equal(type->text, "cc.Material")) {
        diagnose(diagnostics, &rule_invalid_material,
                 type ? type->origin : (Origin){.source = source, .offset = source->start},
                 "this is not a material: its `__type__` is not `cc.Material`");
        return false;
    }

    const YamlNode *uuid = yaml_get(yaml_get(root, "_effectAsset"), "__uuid__");
    const YamlNode *technique = yaml_get(root, yaml_get(root, "_techIdx") ? "_techIdx" : "_techniqueIndex");
    *material = (Material){.source = source,
                           .root = root,
                           .effect_uuid = yaml_is(uuid, YAML_STRING) ? uuid : NULL,
                           .technique = technique,
                           .technique_index = technique ? read_index(technique) : 0,
                           .is_creator2 = yaml_get(root, "_techniqueData") ||
                                          yaml_is(yaml_get(root, "_defines"), YAML_MAP)};
    return true;
}

bool material_read(Arena *arena, const Source *source, Material *material, Diagnostics *diagnostics) {
    YamlDocument document = yaml_from_json(arena, source);
    if (document.error)
        report_unreadable(&document, source, diagnostics);
    return !document.error && read_object(source, document.root, material, diagnostics);
}

bool is_model_meta(const char *path) {
    static const char *const endings[] = {".fbx.meta", ".gltf.meta", ".glb.meta"};
    size_t length = strlen(path);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length > strlen(endings[i]) &&
            text_equal_ignoring_case(path + length - strlen(endings[i]), endings[i]))
            return true;
    return false;
}

// The editor keeps the edits of a material after the model has lost it.
static bool is_left_over(const YamlNode *meta, const char *uuid) {
    const YamlNode *parts = yaml_get(meta, "subMetas");
    const char *part = strchr(uuid, '@');
    return part && yaml_first(parts, YAML_MAP) && !yaml_get(parts, part + 1);
}

Materials materials_read(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    Materials all = {0};
    Material material = {0};
    if (!is_model_meta(source->path)) {
        if (material_read(arena, source, &material, diagnostics))
            VEC_PUSH(arena, &all, arena_copy(arena, &material, sizeof material));
        return all;
    }
    YamlDocument meta =
        strstr(source->text, "cc.Material") ? yaml_from_json(arena, source) : (YamlDocument){0};
    if (meta.error)
        report_unreadable(&meta, source, diagnostics);
    YAML_EACH (entry, yaml_get(yaml_get(meta.root, "userData"), "materials"), YAML_MAP) {
        if (!yaml_truthy(entry->value) || is_left_over(meta.root, entry->key->text) ||
            !read_object(source, entry->value, &material, diagnostics))
            continue;
        material.part_uuid = entry->key->text;
        VEC_PUSH(arena, &all, arena_copy(arena, &material, sizeof material));
    }
    return all;
}

static const YamlNode *pass_map(const Material *material, size_t pass, const char *list,
                                const char *creator2_key) {
    const YamlNode *all = yaml_get(material->root, list);
    // Before Creator 2.3, one map served every pass.
    const YamlNode *map = yaml_is(all, YAML_LIST) ? yaml_at(all, pass) : all;
    char number[sizeof "18446744073709551615"];
    if (!map && snprintf(number, sizeof number, "%zu", pass) > 0)
        map = yaml_get(yaml_get(yaml_get(material->root, "_techniqueData"), number), creator2_key);
    return yaml_is(map, YAML_MAP) ? map : NULL;
}

const YamlNode *material_defines(const Material *material, size_t pass) {
    return pass_map(material, pass, "_defines", "defines");
}

const YamlNode *material_properties(const Material *material, size_t pass) {
    return pass_map(material, pass, "_props", "props");
}

const YamlNode *material_states(const Material *material, size_t pass) {
    return pass_map(material, pass, "_states", "states");
}

MacroSettings material_macros(Arena *arena, const Material *material, size_t pass) {
    MacroSettings macros = {0};
    YAML_EACH (entry, material_defines(material, pass), YAML_MAP)
        if (entry->value->kind != YAML_NULL)
            VEC_PUSH(
                arena, &macros,
                (MacroSetting){atom_of(entry->key->text), atom_of(yaml_macro_text(arena, entry->value))});
    return macros;
}

// A former name that ends in `!` replaces a value that the new name has already.
static void add_migrated_macros(Arena *arena, const Material *material, const Pass *pass,
                                MacroSettings *macros) {
    MacroSettings own = material_macros(arena, material, pass->index);
    VEC_EACH (const MacroSetting, setting, &own)
        VEC_PUSH(arena, macros, *setting);
    YAML_EACH (entry, yaml_get(yaml_get(pass->node, "migrations"), "macros"), YAML_MAP) {
        const YamlNode *former = yaml_get(entry->value, "formerlySerializedAs");
        Atom value =
            former ? macro_setting(&own, atom_intern(former->text, strcspn(former->text, "!"))) : A_NONE;
        if (value && (strchr(former->text, '!') || !macro_setting(&own, atom_of(entry->key->text))))
            VEC_PUSH(arena, macros, (MacroSetting){atom_of(entry->key->text), value});
    }
}

MacroSettings material_pass_macros(Arena *arena, const Material *material, const Effect *effect,
                                   const Pass *pass) {
    MacroSettings macros = {0};
    add_migrated_macros(arena, material, pass, &macros);
    if (pass_property_owner(effect, pass) != pass)
        add_migrated_macros(arena, material, pass_property_owner(effect, pass), &macros);
    return macros;
}

typedef struct {
    const char *type;
    const char *fields[17]; // up to a NULL
} Shape;

static const Shape shapes[] = {
    {"cc.Vec2", {"x", "y"}},
    {"cc.Vec3", {"x", "y", "z"}},
    {"cc.Vec4", {"x", "y", "z", "w"}},
    {"cc.Quat", {"x", "y", "z", "w"}},
    {"cc.Color", {"r", "g", "b", "a"}},
    {"cc.Size", {"width", "height"}},
    {"cc.Mat4",
     {"m00", "m01", "m02", "m03", "m04", "m05", "m06", "m07", "m08", "m09", "m10", "m11", "m12", "m13", "m14",
      "m15"}},
};

static MaterialValue read_shape(const YamlNode *node, const Shape *shape) {
    bool is_colour = text_equal(shape->type, "cc.Color");
    MaterialValue value = {.kind = is_colour ? MATERIAL_COLOUR : MATERIAL_NUMBERS};
    value.numbers[3] = is_colour; // A colour is opaque unless it says otherwise.
    for (; shape->fields[value.count]; value.count++) {
        const YamlNode *number = yaml_get(node, shape->fields[value.count]);
        if (number)
            value.numbers[value.count] = is_colour ? number->number / UINT8_MAX : number->number;
    }
    return value;
}

MaterialValue material_value(const YamlNode *node) {
    if (!node || node->kind == YAML_NULL)
        return (MaterialValue){.kind = MATERIAL_DEFAULT};
    if (node->kind == YAML_LIST)
        return (MaterialValue){.kind = MATERIAL_ARRAY};
    if (node->kind == YAML_NUMBER || node->kind == YAML_BOOLEAN)
        return (MaterialValue){.kind = MATERIAL_NUMBERS, .count = 1, .numbers = {node->number}};
    if (yaml_get(node, "__uuid__"))
        return (MaterialValue){.kind = MATERIAL_TEXTURE, .uuid = yaml_get(node, "__uuid__")->text};
    const YamlNode *type = yaml_get(node, "__type__");
    for (size_t i = 0; type && i < COUNT_OF(shapes); i++)
        if (text_equal(type->text, shapes[i].type))
            return read_shape(node, &shapes[i]);
    return (MaterialValue){.kind = MATERIAL_UNKNOWN};
}

bool material_value_is_rendered(const YamlNode *node) {
    const YamlNode *type = yaml_get(node, "__expectedType__");
    const char *uuid = material_value(node).uuid;
    // Older files do not state the type, but an image's texture is always a part of it, named after an `@`.
    return type ? text_equal(type->text, "cc.RenderTexture") : uuid && !strchr(uuid, '@');
}
