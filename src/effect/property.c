#include "effect/property.h"

#include <math.h>

static void read_target(Arena *arena, Property *property) {
    const char *text = property->target->text;
    size_t length = 0;
    while (is_word_byte(text[length]))
        length++;
    const char *swizzle = text + length + (text[length] == '.');
    bool is_one_set = !swizzle[strspn(swizzle, "xyzw")] || !swizzle[strspn(swizzle, "rgba")];
    property->uniform_name = arena_strndup(arena, text, length);
    property->swizzle =
        length && (!text[length] || (text[length] == '.' && *swizzle && is_one_set)) ? swizzle : NULL;
}

Properties pass_properties(Arena *arena, const Pass *pass) {
    Properties properties = {0};
    YAML_EACH (entry, yaml_get(pass->node, "properties"), YAML_MAP) {
        if (text_equal(entry->key->text, "__metadata__") || entry->value->kind != YAML_MAP)
            continue;
        const YamlNode *target = yaml_get(entry->value, "target");
        Property property = {.name = entry->key->text,
                             .key = entry->key,
                             .node = entry->value,
                             .value = yaml_get(entry->value, "value"),
                             .target = yaml_truthy(target) ? target : NULL,
                             .uniform_name = entry->key->text,
                             .swizzle = ""};
        if (property.target)
            read_target(arena, &property);
        if (property.swizzle && pass->program)
            property.uniform = program_material_uniform(pass->program, atom_of(property.uniform_name));
        if (property.uniform) {
            size_t whole =
                type_is_numeric(property.uniform->type) ? type_components(property.uniform->type) : 1;
            size_t letters = strlen(property.swizzle);
            property.first_component = letters ? (size_t)swizzle_index(*property.swizzle) : 0;
            property.components = letters && letters < whole ? letters : whole;
        }
        VEC_PUSH(arena, &properties, property);
    }
    return properties;
}

const Pass *pass_property_owner(const Effect *effect, const Pass *pass) {
    const YamlNode *index = yaml_get(pass->node, "propertyIndex");
    if (!yaml_is(index, YAML_NUMBER))
        return pass;
    VEC_EACH (const Pass, other, &effect->passes)
        if (other->technique == pass->technique && (double)other->index == index->number)
            return other;
    return pass;
}

bool property_default_component(const Property *property, size_t index, double *number) {
    const YamlNode *node =
        yaml_is_scalar(property->value) && !index ? property->value : yaml_at(property->value, index);
    if (!yaml_is(node, YAML_NUMBER) && !yaml_is(node, YAML_BOOLEAN))
        return false;
    *number = node->number;
    return true;
}

static const YamlNode *editor_setting(const Pass *pass, const Property *property, const char *key) {
    const YamlNode *own = yaml_get(yaml_get(property->node, "editor"), key);
    const YamlNode *shared = yaml_get(yaml_get(pass->node, "properties"), "__metadata__");
    return own || !property->node ? own : yaml_get(yaml_get(shared, "editor"), key);
}

PropertyRange property_range(const Pass *pass, const Property *property) {
    const YamlNode *list = editor_setting(pass, property, "range");
    const YamlNode *low = list ? yaml_at(list, 0) : editor_setting(pass, property, "min");
    const YamlNode *high = list ? yaml_at(list, 1) : editor_setting(pass, property, "max");
    const YamlNode *place = list ? list : low ? low : high;
    return (PropertyRange){yaml_is(low, YAML_NUMBER) ? low->number : -INFINITY,
                           yaml_is(high, YAML_NUMBER) ? high->number : INFINITY,
                           place ? place->origin : (Origin){0}};
}
