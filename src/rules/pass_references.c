#include "rules/lint.h"

#include "effect/property.h"

const Rule rule_invalid_property_index = {
    .name = "invalid-property-index",
    .phase = PHASE_LINT,
    .summary = "`propertyIndex` names no pass of its technique",
    .why = "The engine takes this pass's values and macros from the pass of that number, counted from 0, and "
           "throws when there is none.",
    .bad = {.pass = "propertyIndex: 1"},
    .good = {.pass = "propertyIndex: 0"},
};

const Rule rule_invalid_switch = {
    .name = "invalid-switch",
    .phase = PHASE_LINT,
    .summary = "A pass's `switch` is not the name of a macro",
    .why = "The engine drops the pass unless a material sets the macro of exactly that name. It cannot be an "
           "expression or a value.",
    .bad = {.pass = "switch: USE_GLOW && USE_EDGE"},
    .good = {.pass = "switch: USE_GLOW"},
};

const Rule rule_unused_embedded_macro = {
    .name = "unused-embedded-macro",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "`embeddedMacros` sets a macro that the pass's shader does not have",
    .why = "The engine defines only the macros that the importer found in an `#if` or a `define-meta`. Any "
           "other is ignored.",
    .bad = {.pass = "embeddedMacros: { USE_DMI: true }", .body = "#if USE_DIM\n  color *= 0.5;\n#endif"},
    .good = {.pass = "embeddedMacros: { USE_DIM: true }", .body = "#if USE_DIM\n  color *= 0.5;\n#endif"},
};

const Rule rule_dangling_migration = {
    .name = "dangling-migration",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A migration leads to a property or macro that does not exist",
    .why = "A migration is listed under the new name, and `formerlySerializedAs` holds the old one.",
    .bad = {.pass = "migrations:\n  properties:\n    shade: { formerlySerializedAs: tint }",
            .frag = "uniform Params { vec4 tint; };",
            .body = "color *= tint;"},
    .good = {.pass = "migrations:\n  properties:\n    tint: { formerlySerializedAs: shade }",
             .frag = "uniform Params { vec4 tint; };",
             .body = "color *= tint;"},
};

static void check_property_index(const Effect *effect, const Pass *pass, Diagnostics *diagnostics) {
    const YamlNode *index = yaml_get(pass->node, "propertyIndex");
    if (yaml_is(index, YAML_NUMBER) && (double)pass_property_owner(effect, pass)->index != index->number)
        diagnose(diagnostics, &rule_invalid_property_index, index->origin,
                 "this technique has no pass %s; passes count from 0", index->text);
}

static void check_switch(const Pass *pass, Diagnostics *diagnostics) {
    const YamlNode *name = yaml_get(pass->node, "switch");
    if (!yaml_truthy(name))
        return;
    bool is_name = name->kind == YAML_STRING;
    for (const char *letter = name->text; *letter; letter++)
        is_name &= is_word_byte(*letter);
    if (!is_name)
        diagnose(diagnostics, &rule_invalid_switch, name->origin,
                 "`switch` needs the name of one macro, so this pass is never drawn");
}

static bool has_macro(const Pass *pass, const char *name) {
    const YamlNode *pass_switch = yaml_get(pass->node, "switch");
    return program_macro(pass->program, atom_of(name)) ||
           (pass_switch && text_equal(pass_switch->text, name));
}

static bool has_property(const Pass *pass, const char *name) {
    return yaml_get(yaml_get(pass->node, "properties"), name) ||
           program_material_uniform(pass->program, atom_of(name));
}

// Passes share these maps through aliases, so a name that serves any of them is in order.
static bool any_pass_has(const Effect *effect, const char *key, const YamlNode *shared, const char *name,
                         bool (*has)(const Pass *, const char *)) {
    VEC_EACH (const Pass, pass, &effect->passes)
        if (yaml_get(pass->node, key) == shared &&
            (!pass->program || !pass->program->expanded || has(pass, name)))
            return true;
    return false;
}

static void check_embedded_macros(const Effect *effect, const Pass *pass, Diagnostics *diagnostics) {
    const YamlNode *macros = yaml_get(pass->node, "embeddedMacros");
    YAML_EACH (entry, macros, YAML_MAP) {
        const char *name = entry->key->text;
        // The engine reads some of its own macros from the pass, whether or not the shader does.
        if (text_starts_with(name, "CC_") || any_pass_has(effect, "embeddedMacros", macros, name, has_macro))
            continue;
        Diagnostic *diagnostic = diagnose(diagnostics, &rule_unused_embedded_macro, entry->key->origin,
                                          "this pass's shader has no macro `%s`", name);
        Strings names = {0};
        VEC_EACH (const Macro, macro, &pass->program->macros)
            VEC_PUSH(diagnostics->arena, &names, atom_text(macro->name));
        if (text_nearest(name, &names))
            diagnostic_help(diagnostic, "did you mean `%s`?", text_nearest(name, &names));
    }
}

static void check_migrations(const Effect *effect, const Pass *pass, const char *section, const char *noun,
                             bool (*has)(const Pass *, const char *), Diagnostics *diagnostics) {
    const YamlNode *migrations = yaml_get(pass->node, "migrations");
    YAML_EACH (entry, yaml_get(migrations, section), YAML_MAP)
        if (yaml_get(entry->value, "formerlySerializedAs") &&
            !any_pass_has(effect, "migrations", migrations, entry->key->text, has))
            diagnose(diagnostics, &rule_dangling_migration, entry->key->origin,
                     "this migration leads to the %s `%s`, which the pass does not have", noun,
                     entry->key->text);
}

void lint_pass_references(const Effect *effect, Diagnostics *diagnostics) {
    VEC_EACH (const Pass, pass, &effect->passes) {
        check_property_index(effect, pass, diagnostics);
        check_switch(pass, diagnostics);
        check_embedded_macros(effect, pass, diagnostics);
        check_migrations(effect, pass, "properties", "property", has_property, diagnostics);
        check_migrations(effect, pass, "macros", "macro", has_macro, diagnostics);
    }
}
