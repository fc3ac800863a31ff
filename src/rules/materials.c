#include "rules/materials.h"

#include "base/path.h"
#include "effect/property.h"

#define FADE                                                                                                 \
    .pass = "properties:\n  fade: { value: 1, editor: { range: [0, 1] } }",                                  \
    .frag = "uniform Params { float fade; };", .body = "color.a *= fade;"
#define LEVELS .body = "#pragma define-meta LEVEL range([1, 3])\ncolor *= float(LEVEL);"

const Rule rule_missing_effect = {
    .name = "missing-effect",
    .phase = PHASE_LINT,
    .summary = "A material's effect is not in the project",
    .why = "A material names its effect by the UUID in the effect's `.meta` file. It is lost when the effect "
           "is deleted, or is committed without that file. Where the effect could be one of an engine that "
           "ccfx has not been given, this is only a warning.",
    .bad = {.material = "\"_effectAsset\": { \"__uuid__\": \"ffffffff-0000-4000-8000-000000000000\" }"},
    .good = {.material = "\"_name\": \"\""},
};

const Rule rule_missing_technique = {
    .name = "missing-technique",
    .phase = PHASE_LINT,
    .summary = "A material picks a technique that its effect does not have",
    .why = "The engine throws when it loads the material.",
    .bad = {.material = "\"_techIdx\": 1"},
    .good = {.material = "\"_techIdx\": 0"},
};

const Rule rule_unknown_material_property = {
    .name = "unknown-material-property",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A material sets a property that its effect does not have",
    .why = "The engine drops the value without a word. After a property is renamed, the material silently "
           "gets the default.",
    .bad = {FADE, .material = "\"_props\": [{ \"opacity\": 0.5 }]"},
    .good = {FADE, .material = "\"_props\": [{ \"fade\": 0.5 }]"},
};

const Rule rule_unknown_material_macro = {
    .name = "unknown-material-macro",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A material turns on a macro that its effect does not have",
    .why = "The engine ignores it without a word. After a macro is renamed, the material silently loses the "
           "feature.",
    .bad = {LEVELS, .material = "\"_defines\": [{ \"LEVELS\": 2 }]"},
    .good = {LEVELS, .material = "\"_defines\": [{ \"LEVEL\": 2 }]"},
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

const Rule rule_material_value_range = {
    .name = "material-value-range",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A material's value is outside the range or options that its effect declares",
    .why = "The engine enforces neither, so the shader runs with a value that its author did not plan for.",
    .bad = {LEVELS, .material = "\"_defines\": [{ \"LEVEL\": 7 }]"},
    .good = {LEVELS, .material = "\"_defines\": [{ \"LEVEL\": 3 }]"},
};

// The passes that take one pass's share of the material: itself, and those whose `propertyIndex` names it.
typedef struct {
    const Effect *effect;
    VEC(const Pass *) passes;
    Diagnostics *diagnostics;
} Receivers;

void report_missing_effect(const Material *material, bool is_certain, Diagnostics *diagnostics) {
    if (!material->effect_uuid) {
        diagnose(diagnostics, &rule_missing_effect,
                 (Origin){.source = material->source, .offset = material->root->origin.offset, .length = 1},
                 "the material names no effect");
        return;
    }
    Diagnostic *diagnostic = diagnose(diagnostics, &rule_missing_effect, material->effect_uuid->origin,
                                      "no effect of the project%s has the UUID `%s`",
                                      is_certain ? " or the engine" : "", material->effect_uuid->text);
    if (is_certain)
        return;
    diagnostic->severity = SEVERITY_WARNING;
    diagnostic_help(diagnostic, "it may be a built-in effect, which needs `--engine` or `ccfx engine "
                                "install`, or an effect whose `.meta` file is missing");
}

static void report_unknown(const Receivers *receivers, const Rule *rule, const char *noun,
                           const YamlNode *key, const Strings *known) {
    Diagnostic *diagnostic =
        diagnose(receivers->diagnostics, rule, key->origin, "`%s` has no %s `%s` in this pass",
                 path_name(receivers->effect->source->path), noun, key->text);
    if (text_nearest(key->text, known))
        diagnostic_help(diagnostic, "did you mean `%s`?", text_nearest(key->text, known));
}

static void check_macro_value(const Macro *macro, const YamlNode *value, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *text = yaml_macro_text(arena, value);
    const char *options = text_join(arena, &macro->options, " ");
    bool is_word = value->kind == YAML_STRING && !is_digit(text[*text == '-']);
    Diagnostic *diagnostic = NULL;
    if (macro->kind == MACRO_OPTIONS && yaml_truthy(value) && !text_in_list(text, options))
        diagnostic =
            diagnose(diagnostics, &rule_material_value_range, value->origin,
                     "`%s` is not one of the options of `%s`: %s", text, atom_text(macro->name), options);
    else if (macro->kind == MACRO_NUMBER &&
             (is_word ||
              (value->kind == YAML_NUMBER && (value->number < macro->low || value->number > macro->high))))
        diagnostic = diagnose(diagnostics, &rule_material_value_range, value->origin,
                              "`%s` is %s, outside its range from %d to %d", atom_text(macro->name), text,
                              macro->low, macro->high);
    if (diagnostic)
        diagnostic_note(diagnostic, origin_in_user_code(macro->origin), "the macro");
}

static void check_macro(const Receivers *receivers, const YamlEntry *entry) {
    Strings known = {0};
    VEC_EACH (const Pass *const, pass, &receivers->passes) {
        const YamlNode *pass_switch = yaml_get((*pass)->node, "switch");
        const Macro *macro = program_macro((*pass)->program, atom_of(entry->key->text));
        if (macro)
            check_macro_value(macro, entry->value, receivers->diagnostics);
        if (macro || (pass_switch && text_equal(pass_switch->text, entry->key->text)))
            return;
        VEC_EACH (const Macro, other, &(*pass)->program->macros)
            VEC_PUSH(receivers->diagnostics->arena, &known, atom_text(other->name));
    }
    // The editor leaves unticked boxes behind, and the engine reads some macros itself.
    if (yaml_truthy(entry->value) && !text_starts_with(entry->key->text, "CC_"))
        report_unknown(receivers, &rule_unknown_material_macro, "macro", entry->key, &known);
}

static bool fits(MaterialValue value, const Property *property) {
    if (value.kind == MATERIAL_DEFAULT)
        return true;
    if (property->uniform->type.base == TYPE_OPAQUE)
        return value.kind == MATERIAL_TEXTURE;
    // The engine reads x, y, z and w, so a longer vector serves a shorter one.
    return (value.kind == MATERIAL_NUMBERS || value.kind == MATERIAL_COLOUR) &&
           (value.count == property->components ||
            (property->components > 1 && value.count > property->components && value.count <= 4));
}

static void check_value(const Pass *pass, const Property *property, const YamlNode *node,
                        Diagnostics *diagnostics) {
    MaterialValue value = material_value(node);
    YAML_EACH (element, node, YAML_LIST)
        check_value(pass, property, element->value, diagnostics);
    if (value.kind == MATERIAL_ARRAY)
        return;
    if (!fits(value, property)) {
        const YamlNode *type = yaml_get(node, "__type__");
        Type wanted = *property->swizzle ? type_vector(property->uniform->type.base, property->components)
                                         : property->uniform->type;
        Diagnostic *diagnostic =
            diagnose(diagnostics, &rule_material_value_type, type ? type->origin : node->origin,
                     "`%s` needs a `%s`, but the material has %s", property->name, type_name(wanted),
                     value.kind == MATERIAL_TEXTURE ? "a texture"
                     : type                         ? arena_printf(diagnostics->arena, "a `%s`", type->text)
                                                    : yaml_kind_name(node));
        diagnostic_note(diagnostic, origin_in_user_code(property->uniform->name->origin), "the uniform");
        return;
    }
    PropertyRange range = property_range(pass, property);
    for (size_t i = 0; value.kind == MATERIAL_NUMBERS && i < property->components; i++) {
        if (value.numbers[i] >= range.low && value.numbers[i] <= range.high)
            continue;
        diagnostic_note(diagnose(diagnostics, &rule_material_value_range, node->origin,
                                 "`%s` has %g, outside its range from %g to %g", property->name,
                                 value.numbers[i], range.low, range.high),
                        range.origin, "the range");
        return;
    }
}

static bool is_migrated(const Pass *pass, const char *old_name) {
    YAML_EACH (entry, yaml_get(yaml_get(pass->node, "migrations"), "properties"), YAML_MAP) {
        const YamlNode *former = yaml_get(entry->value, "formerlySerializedAs");
        if (former && text_starts_with(former->text, old_name) &&
            !is_word_byte(former->text[strlen(old_name)]))
            return true;
    }
    return false;
}

static void check_property(const Receivers *receivers, const YamlEntry *entry) {
    Arena *arena = receivers->diagnostics->arena;
    const char *name = entry->key->text;
    Strings known = {0};
    VEC_EACH (const Pass *const, pass, &receivers->passes) {
        // A material can set any of the pass's uniforms, listed or not.
        Property match = {.name = name,
                          .swizzle = "",
                          .uniform = program_material_uniform((*pass)->program, atom_of(name))};
        match.components = match.uniform ? type_components(match.uniform->type) : 0;
        Properties properties = pass_properties(arena, *pass);
        VEC_EACH (const Property, property, &properties) {
            VEC_PUSH(arena, &known, property->name);
            if (text_equal(property->name, name))
                match = *property;
        }
        if (match.uniform && match.uniform->type.base != TYPE_UNKNOWN)
            check_value(*pass, &match, entry->value, receivers->diagnostics);
        if (match.uniform || match.node || is_migrated(*pass, name))
            return;
    }
    if (entry->value->kind != YAML_NULL)
        report_unknown(receivers, &rule_unknown_material_property, "property", entry->key, &known);
}

void lint_material(const Material *material, const Effect *effect, Diagnostics *diagnostics) {
    const YamlNode *techniques = yaml_get(effect->manifest, "techniques");
    if (yaml_at(techniques, 0) && !yaml_at(techniques, material->technique_index))
        diagnose(diagnostics, &rule_missing_technique, material->technique->origin,
                 "`%s` has no technique %s; it has %zu, counted from 0", path_name(effect->source->path),
                 material->technique->text, techniques->entries.count);
    VEC_EACH (const Pass, owner, &effect->passes) {
        if (owner->technique != material->technique_index)
            continue;
        Receivers receivers = {.effect = effect, .diagnostics = diagnostics};
        bool all_known = true;
        VEC_EACH (const Pass, pass, &effect->passes) {
            if (pass_property_owner(effect, pass) != owner && pass != owner)
                continue;
            all_known &= pass->program && pass->program->expanded;
            VEC_PUSH(diagnostics->arena, &receivers.passes, pass);
        }
        if (!all_known || pass_property_owner(effect, owner) != owner)
            continue;
        YAML_EACH (entry, material_defines(material, owner->index), YAML_MAP)
            check_macro(&receivers, entry);
        YAML_EACH (entry, material_properties(material, owner->index), YAML_MAP)
            check_property(&receivers, entry);
    }
}
