// Values that have the right shape for their uniform, and still go wrong.
#include "lints/material/values.h"

#include "lints/lint.h"

#include <math.h>

#define GLOW(type, value)                                                                                    \
    .pass = "properties:\n  glow: { value: " value ", editor: { type: color } }",                            \
    .frag = "uniform Params { " type " glow; };"
#define RED .material = "\"_props\": [{ \"glow\": { \"__type__\": \"cc.Color\", \"r\": 255 } }]"

const Rule rule_native_value_type = {
    .name = "native-value-type",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A value has more components than its property, which a native app does not accept",
    .why =
        "A browser takes the components that it needs, so the editor and the preview work. From Creator 3.6, "
        "the native engine demands the exact type, and a `Color` has four components. A debug build stops, "
        "and a release build ignores the value.",
    .bad = {.pass = "properties:\n  glow: { value: [1, 1, 1], target: data.xyz, editor: { type: color } }",
            .frag = "uniform Params { vec4 data; };",
            .body = "color.rgb += data.xyz;",
            RED},
    .good = {GLOW("vec4", "[1, 1, 1, 1]"), .body = "color.rgb += glow.rgb;", RED},
};

const Rule rule_color_range = {
    .name = "color-range",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A colour is written in the wrong range",
    .why =
        "A default, a `Vec4` and the shader use 0 to 1. Only a `Color` uses 0 to 255. Numbers up to 255 in "
        "the first give a colour that is far too bright, and fractions in a `Color` give black.",
    .bad = {GLOW("vec4", "[255, 128, 0, 255]"), .body = "color *= glow;"},
    .good = {GLOW("vec4", "[1, 0.5, 0, 1]"), .body = "color *= glow;"},
};

#define GAIN(linear)                                                                                         \
    .pass = "properties:\n  gain: { value: 1" linear " }", .frag = "uniform Params { float gain; };",        \
    .body = "color *= gain;"

const Rule rule_linear_not_color = {
    .name = "linear-not-color",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A property has `linear: true`, but is not a colour of four components",
    .why =
        "The engine converts every value that a material or script gives it as if it were a colour. A number "
        "becomes NaN, and any value but a `Color` or `Vec4` for a `vec4` crashes a native app.",
    .bad = {GAIN(", linear: true")},
    .good = {GAIN("")},
};

Property settable_property(Arena *arena, const Effect *effect, const Pass *pass, const char *name) {
    Properties properties = pass_properties(arena, pass_property_owner(effect, pass));
    VEC_EACH (const Property, property, &properties)
        if (text_equal(property->name, name))
            return *property;
    const Variable *uniform = pass->program ? program_material_uniform(pass->program, atom_of(name)) : NULL;
    if (!uniform)
        return (Property){0};
    return (Property){
        .name = name, .swizzle = "", .uniform = uniform, .components = type_components(uniform->type)};
}

const char *property_type_name(Arena *arena, const Property *property) {
    const Variable *uniform = property->uniform;
    const char *name = *property->swizzle ? type_name(type_vector(uniform->type.base, property->components))
                                          : token_text(uniform->type_name);
    return uniform->is_array ? arena_printf(arena, "%s[%d]", name, uniform->count) : name;
}

bool property_takes(const Property *property, size_t components) {
    return components == property->components ||
           (property->components > 1 && components > property->components && components <= 4);
}

static const YamlNode *own_or_shared(const Property *property, const char *key) {
    const YamlNode *own = yaml_get(property->node, key);
    return own ? own : yaml_get(property->shared, key);
}

bool property_is_colour(const Property *property) {
    const YamlNode *type = yaml_get(own_or_shared(property, "editor"), "type");
    return (type && text_equal(type->text, "color")) || yaml_truthy(own_or_shared(property, "linear"));
}

void check_native_value(const Property *property, size_t components, const char *given, int release,
                        Origin origin, Diagnostics *diagnostics) {
    if (release < 306 || components <= property->components)
        return;
    const char *wanted = property_type_name(diagnostics->arena, property);
    Diagnostic *finding = diagnose(
        diagnostics, &rule_native_value_type, origin,
        "`%s` is a `%s`, but is given %s, so a native app ignores it, or crashes if it is a debug build",
        property->name, wanted, given);
    diagnostic_note(
        finding, origin_in_user_code(property->key ? property->key->origin : property->uniform->name->origin),
        "it has %zu components", property->components);
    if (property_is_colour(property))
        diagnostic_help(finding, "make the property a whole `vec4`, or give it a `Vec%zu`",
                        property->components);
    else
        diagnostic_help(finding, "give it a `Vec%zu`", property->components);
}

// A bright colour for HDR may go above 1, but not this far, and its alpha does not.
static bool looks_like_bytes(const double *numbers, size_t count) {
    enum { BRIGHTEST = 32 };
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] != floor(numbers[i]) || numbers[i] < 0 || numbers[i] > UINT8_MAX)
            return false;
        most = fmax(most, numbers[i]);
    }
    return count >= 3 && most > BRIGHTEST;
}

// Without a colour picker, the shader may be meant to divide the numbers itself.
static bool is_colour_by_name(const Property *property) {
    const char *name = property->name;
    const char *shader = property->uniform->name->origin.source->text;
    return (strstr(name, "olor") || strstr(name, "olour") || text_starts_with(name, "tint") ||
            strstr(name, "Tint")) &&
           !strstr(shader, "255.") && !strstr(shader, "256.");
}

void check_colour_bytes(const char *name, const double *bytes, size_t count, Origin origin,
                        Diagnostics *diagnostics) {
    bool has_fraction = false;
    for (size_t i = 0; i < count && i < 3; i++) {
        if (bytes[i] > 1)
            return;
        has_fraction |= bytes[i] > 0 && bytes[i] < 1;
    }
    // An alpha of 1 out of 255 cannot be seen.
    bool is_unit = count == 4 && bytes[3] == 1 && bytes[0] + bytes[1] + bytes[2] > 0;
    if (has_fraction || is_unit)
        diagnostic_help(diagnose(diagnostics, &rule_color_range, origin,
                                 "`%s` becomes black: the numbers of a `Color` run from 0 to 255", name),
                        "multiply them by 255, or use a `Vec4`");
}

void check_colour_numbers(const Property *property, const double *numbers, size_t count, Origin origin,
                          Diagnostics *diagnostics) {
    if (!looks_like_bytes(numbers, count) || !(property_is_colour(property) || is_colour_by_name(property)))
        return;
    Strings scaled = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(
            diagnostics->arena, &scaled,
            arena_printf(diagnostics->arena, "%.3g", i == 3 && numbers[i] == 1 ? 1 : numbers[i] / UINT8_MAX));
    diagnostic_help(diagnose(diagnostics, &rule_color_range, origin,
                             "`%s` is far too bright: these numbers run from 0 to 1, not to 255",
                             property->name),
                    "write %s", text_join(diagnostics->arena, &scaled, ", "));
}

static void check_linear(const Property *property, Diagnostics *diagnostics) {
    const YamlNode *linear = own_or_shared(property, "linear");
    if (!yaml_truthy(linear) || !type_is_numeric(property->uniform->type) || property->components == 4)
        return;
    Diagnostic *finding =
        diagnose(diagnostics, &rule_linear_not_color, linear->origin,
                 property->components == 1
                     ? "`%s` is a `%s`, so `linear` turns any value that it is given into NaN"
                     : "`%s` is a `%s`, so `linear` crashes a native app when it is given a value",
                 property->name, property_type_name(diagnostics->arena, property));
    diagnostic_help(finding, "remove `linear`%s", property->components == 3 ? ", or make it a `vec4`" : "");
}

static void check_defaults(const Effect *effect, Diagnostics *diagnostics) {
    for (size_t i = 0; !effect->is_creator2 && i < effect->passes.count; i++) {
        Properties properties = pass_properties(diagnostics->arena, &effect->passes.items[i]);
        VEC_EACH (const Property, property, &properties) {
            if (!property->uniform)
                continue;
            check_linear(property, diagnostics);
            double numbers[4];
            size_t count = 0;
            while (count < COUNT_OF(numbers) && property_default_component(property, count, &numbers[count]))
                count++;
            if (count)
                check_colour_numbers(property, numbers, count, property->value->origin, diagnostics);
        }
    }
}

const Lint lint_property_values = {.on_effect = check_defaults};
