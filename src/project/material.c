#include "project/material.h"

#include "base/text.h"
#include "yaml/from_json.h"

#include <stdlib.h>

const Rule rule_invalid_material = {
    .name = "invalid-material",
    .phase = PHASE_LINT,
    .summary = "A `.mtl` file is not a material",
    .why = "A material is a JSON object whose `__type__` is `cc.Material`.",
    .bad = {.material = "\"__type__\": \"cc.Mesh\""},
    .good = {.material = "\"__type__\": \"cc.Material\""},
};

bool material_read(Arena *arena, const Source *source, Material *material, Diagnostics *diagnostics) {
    YamlDocument document = yaml_from_json(arena, source);
    const YamlNode *root = yaml_is(document.root, YAML_LIST) ? yaml_at(document.root, 0) : document.root;
    const YamlNode *type = yaml_get(root, "__type__");
    Origin start = {.source = source, .offset = source->start};
    if (document.past_limit)
        diagnostics_refuse(diagnostics, start, "%s", document.error);
    else if (document.error)
        diagnose(diagnostics, &rule_invalid_material, document.error_origin,
                 "the material is not valid JSON: %s",
                 source->length == source->start         ? "the file is empty"
                 : strstr(document.error, "end of file") ? "it stops short, so the file may be truncated"
                                                         : document.error);
    else if (!type || !text_equal(type->text, "cc.Material"))
        diagnose(diagnostics, &rule_invalid_material, type ? type->origin : start,
                 "this is not a material: its `__type__` is not `cc.Material`");
    if (!type || !text_equal(type->text, "cc.Material"))
        return false;

    const YamlNode *uuid = yaml_get(yaml_get(root, "_effectAsset"), "__uuid__");
    const YamlNode *technique = yaml_get(root, yaml_get(root, "_techIdx") ? "_techIdx" : "_techniqueIndex");
    // The editor has been known to save the index as a string.
    double index = yaml_is(technique, YAML_STRING) ? strtod(technique->text, NULL)
                   : technique                     ? technique->number
                                                   : 0;
    *material = (Material){.source = source,
                           .root = root,
                           .effect_uuid = yaml_is(uuid, YAML_STRING) ? uuid : NULL,
                           .technique = technique,
                           .technique_index = index >= 0 && index <= UINT16_MAX ? (size_t)index : SIZE_MAX};
    return true;
}

static const YamlNode *pass_map(const Material *material, size_t pass, const char *list,
                                const char *creator2_key) {
    const YamlNode *map = yaml_at(yaml_get(material->root, list), pass);
    Arena scratch = {0};
    if (!map)
        map = yaml_get(
            yaml_get(yaml_get(material->root, "_techniqueData"), arena_printf(&scratch, "%zu", pass)),
            creator2_key);
    arena_release(&scratch);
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

MaterialValue material_value(const YamlNode *node) {
    static const struct {
        const char *type, *fields;
    } shapes[] = {{"cc.Vec2", "x y"},
                  {"cc.Vec3", "x y z"},
                  {"cc.Vec4", "x y z w"},
                  {"cc.Quat", "x y z w"},
                  {"cc.Color", "r g b a"},
                  {"cc.Size", "width height"},
                  {"cc.Mat4", "m00 m01 m02 m03 m04 m05 m06 m07 m08 m09 m10 m11 m12 m13 m14 m15"}};
    if (!node || node->kind == YAML_NULL)
        return (MaterialValue){.kind = MATERIAL_DEFAULT};
    if (node->kind == YAML_LIST)
        return (MaterialValue){.kind = MATERIAL_ARRAY};
    if (node->kind == YAML_NUMBER || node->kind == YAML_BOOLEAN)
        return (MaterialValue){.kind = MATERIAL_NUMBERS, .count = 1, .numbers = {node->number}};
    if (yaml_get(node, "__uuid__"))
        return (MaterialValue){.kind = MATERIAL_TEXTURE, .uuid = yaml_get(node, "__uuid__")->text};
    const YamlNode *type = yaml_get(node, "__type__");
    MaterialValue value = {.kind = MATERIAL_UNKNOWN};
    Arena scratch = {0};
    for (size_t i = 0; type && i < COUNT_OF(shapes); i++) {
        if (!text_equal(type->text, shapes[i].type))
            continue;
        bool is_colour = *shapes[i].fields == 'r';
        value.kind = is_colour ? MATERIAL_COLOUR : MATERIAL_NUMBERS;
        Strings fields = text_split(&scratch, shapes[i].fields, ' ');
        VEC_EACH (const char *, field, &fields) {
            const YamlNode *number = yaml_get(node, *field);
            value.numbers[value.count++] =
                number ? number->number / (is_colour ? UINT8_MAX : 1) : is_colour && **field == 'a';
        }
    }
    arena_release(&scratch);
    return value;
}
