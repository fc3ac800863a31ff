// Compares the manifest with its engine's schema in schemas/, which is the one list of its keys and values.
#include "lints/lint.h"

#include "effect/manifest_schema.h"
#include "lints/manifest/editor_keys.h"
#include "lints/suggestion.h"
#include "syntax/manifest.h"

#include <math.h>

const Rule rule_unknown_key = {
    .name = "unknown-key",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The manifest has a key that the engine does not know",
    .why = "The importer accepts unknown keys with no warning, so a misspelt or misplaced setting silently "
           "keeps its default.",
    .bad = {.pass = "depthStencilState: { depthWirte: false }"},
    .good = {.pass = "depthStencilState: { depthWrite: false }"},
};

const Rule rule_unread_key = {
    .name = "unread-key",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The manifest has a documented or older key that the engine never reads",
    .why = "The manual's `dynamics` and Creator 2's `inspector` have no effect in Creator 3. Creator 2 "
           "ignores the keys that came with Creator 3.",
    .bad = {.pass = "dynamics: line_width"},
    .good = {.pass = "dynamicStates: line_width"},
};

const Rule rule_invalid_value = {
    .name = "invalid-value",
    .phase = PHASE_LINT,
    .summary = "A state has an unknown value, a value of the wrong kind, or a word where a number belongs",
    .why = "The importer looks every name up in one table and keeps what it cannot find, so the engine gets "
           "a wrong number or a string. In YAML as the importer reads it, `on`, `off`, `yes` and `no` are "
           "words, and every word counts as true. Under `editor`, this is a warning.",
    .bad = {.pass = "rasterizerState: { cullMode: off }"},
    .good = {.pass = "rasterizerState: { cullMode: none }"},
};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool has_name(const Strings *names, const char *word) {
    VEC_EACH (const char *const, name, names)
        if (text_equal_ignoring_case(*name, word))
            return true;
    return false;
}

static const char *kind_of_name(const json_t *schema, Arena *arena, const char *word) {
    const char *key = NULL;
    json_t *definition = NULL;
    json_object_foreach(json_object_get(schema, "$defs"), key, definition) {
        Strings names = schema_names(arena, definition);
        if (has_name(&names, word))
            return text_at(definition, "title");
    }
    return NULL;
}

// The importer turns "1" and "true" into what they say.
static bool is_quoted_number(const char *text) {
    return is_digit(text[*text == '-']);
}

static bool is_quoted_switch(const char *text) {
    return text_equal_ignoring_case(text, "true") || text_equal_ignoring_case(text, "false");
}

static bool fits_enumeration(const json_t *definition, const Strings *names, const YamlNode *value) {
    const json_t *choices = json_object_get(definition, "anyOf");
    const json_t *maximum = json_object_get(json_array_get(choices, 1), "maximum");
    switch (value->kind) {
    case YAML_STRING: return is_quoted_number(value->text) || has_name(names, value->text);
    case YAML_NUMBER:
        return value->number >= 0 && value->number == floor(value->number) &&
               (!maximum || value->number <= json_number_value(maximum));
    case YAML_LIST: return json_object_get(json_array_get(choices, 2), "items") != NULL;
    default: return false;
    }
}

static bool allows_lists(const json_t *definition) {
    const json_t *types = json_object_get(definition, "type");
    for (size_t i = 0; i < json_array_size(types); i++)
        if (text_equal(json_string_value(json_array_get(types, i)), "array"))
            return true;
    return false;
}

static bool fits_numbers(const json_t *definition, const YamlNode *value) {
    if (value->kind == YAML_STRING)
        return is_quoted_number(value->text) || is_quoted_switch(value->text);
    return yaml_is_scalar(value) || allows_lists(definition);
}

static const char *describe_value(const json_t *schema, Arena *arena, const YamlNode *value,
                                  bool is_enumeration) {
    if (!yaml_is_scalar(value) || value->kind == YAML_NULL)
        return arena_printf(arena, "has %s", yaml_kind_name(value));
    const char *kind = is_enumeration ? kind_of_name(schema, arena, value->text) : "a word";
    return arena_printf(arena, "`%s` is %s", value->text, kind ? kind : "not one");
}

static void advise_on_word(Diagnostic *diagnostic, const char *word) {
    if (text_starts_with(word, "-."))
        diagnostic_help(diagnostic, "YAML reads this as a word; write `-0%s`", word + 1);
    else if (text_in_list(word, "on off yes no On Off Yes No ON OFF YES NO"))
        diagnostic_help(diagnostic, "write `true` or `false`; every other word counts as true");
    else
        suggest_name(diagnostic, word, &(Strings){(const char *[]){"true", "false"}, 2, 2});
}

// `definition` is one of the schema's kinds of value.
static void check_value(const json_t *schema, const json_t *definition, const YamlNode *value,
                        const char *key, Diagnostics *diagnostics) {
    Strings names = schema_names(diagnostics->arena, definition);
    if (names.count ? fits_enumeration(definition, &names, value) : fits_numbers(definition, value))
        return;
    Diagnostic *diagnostic = diagnose(diagnostics, &rule_invalid_value, value->origin,
                                      "`%s` needs %s, but %s", key, text_at(definition, "title"),
                                      describe_value(schema, diagnostics->arena, value, names.count > 0));
    if (!names.count)
        advise_on_word(diagnostic, value->text);
    else if (!suggest_replacement(diagnostic, value, &names))
        suggest_choices(diagnostic, &names);
}

static Strings keys_of(Arena *arena, const json_t *section) {
    Strings names = {0};
    const char *name = NULL;
    json_t *field = NULL;
    json_object_foreach(json_object_get(section, "properties"), name, field) {
        if (!json_object_get(field, "deprecated"))
            VEC_PUSH(arena, &names, name);
    }
    return names;
}

// Looks for the key, or else one like it, in every other section.
static void suggest_section(const json_t *schema, Diagnostic *diagnostic, const char *key) {
    const char *name = NULL;
    json_t *section = NULL;
    json_object_foreach(json_object_get(schema, "$defs"), name, section) {
        Strings keys = keys_of(diagnostic->arena, section);
        bool has_key = json_object_get(json_object_get(section, "properties"), key) != NULL;
        const char *nearest = has_key || diagnostic->help ? NULL : text_nearest(key, &keys);
        if (nearest)
            diagnostic_help(diagnostic, "did you mean `%s`, in %s?", nearest, text_at(section, "title"));
        if (has_key) {
            diagnostic_help(diagnostic, "it belongs in %s", text_at(section, "title"));
            return;
        }
    }
}

static bool importer_refuses(const json_t *schema, const json_t *section, const char *key) {
    const json_t *sections = json_object_get(schema, "$defs");
    return strchr(key, ':') || section == json_object_get(sections, "sampler") ||
           (section == json_object_get(sections, "property") && text_equal(key, "type"));
}

static void report_unknown(const json_t *schema, const json_t *section, const YamlEntry *entry,
                           Diagnostics *diagnostics) {
    const char *key = entry->key->text;
    Strings keys = keys_of(diagnostics->arena, section);
    bool only_keeps_anchors = entry->value->holds_anchor && !text_nearest(key, &keys);
    if (importer_refuses(schema, section, key) || only_keeps_anchors)
        return;
    Diagnostic *diagnostic =
        diagnose(diagnostics, &rule_unknown_key, entry->key->origin,
                 "`%s` is not a key of %s, so it is ignored", key, text_at(section, "title"));
    if (!suggest_replacement(diagnostic, entry->key, &keys))
        suggest_section(schema, diagnostic, key);
}

static void check_node(const json_t *schema, const json_t *field, const YamlNode *node, const char *key,
                       Diagnostics *diagnostics);

static void check_entry(const json_t *schema, const json_t *section, const YamlEntry *entry,
                        Diagnostics *diagnostics) {
    const char *key = entry->key->text;
    size_t first = diagnostics->count;
    const json_t *known = json_object_get(section, "properties");
    const json_t *field =
        known ? json_object_get(known, key) : json_object_get(section, "additionalProperties");
    if (json_object_get(field, "deprecated"))
        diagnostic_help(
            diagnose(diagnostics, &rule_unread_key, entry->key->origin, "the engine never reads `%s`", key),
            "%s", text_at(field, "description"));
    else if (field)
        check_node(schema, field, entry->value, key, diagnostics);
    else if (known)
        report_unknown(schema, section, entry, diagnostics);
    // Only the inspector reads these, so the game still works.
    if (text_equal(key, "editor"))
        for (size_t i = first; i < diagnostics->count; i++)
            diagnostics->items[i]->severity = SEVERITY_WARNING;
}

// The importer reports a list or map that is of the wrong shape.
static void check_node(const json_t *schema, const json_t *field, const YamlNode *node, const char *key,
                       Diagnostics *diagnostics) {
    const json_t *definition = schema_resolve(schema, field);
    bool is_kind_of_value = text_at(definition, "title") && !json_object_get(definition, "properties");
    if (is_kind_of_value)
        check_value(schema, definition, node, key, diagnostics);
    const json_t *list =
        is_kind_of_value ? json_array_get(json_object_get(definition, "anyOf"), 2) : definition;
    const json_t *items = json_object_get(list, "items");
    YAML_EACH (item, items ? node : NULL, YAML_LIST)
        check_node(schema, items, item->value, key, diagnostics);
    YAML_EACH (entry, node, YAML_MAP)
        check_entry(schema, definition, entry, diagnostics);
}

// Gives one cause and one fix to the findings, in `by_key`, about a property's keys that belong in its
// `editor`.
static void mend_property(const Effect *effect, const json_t *editor_keys, const YamlNode *property,
                          const Map *by_key, Arena *arena) {
    YamlEntries misplaced = {0};
    YAML_EACH (entry, property, YAML_MAP) {
        Diagnostic *finding = map_get(by_key, entry->key->origin.offset);
        if (!finding || !json_object_get(editor_keys, entry->key->text))
            continue;
        diagnostic_help(finding, "move it into the property's `editor`");
        finding->subject = atom_of(entry->key->text);
        finding->cause = atom_of(arena_printf(arena, "editor keys at %u", property->origin.offset));
        finding->fix = (Edits){0};
        finding->fix_safety = FIX_SAFE;
        finding->fix_risk = NULL;
        VEC_PUSH(arena, &misplaced, entry);
    }
    if (misplaced.count)
        ((Diagnostic *)map_get(by_key, misplaced.items[0]->key->origin.offset))->fix =
            move_into_editor(arena, effect, property, &misplaced);
}

static void mend_properties(const Effect *effect, const json_t *schema, size_t first,
                            Diagnostics *diagnostics) {
    const json_t *property = json_object_get(json_object_get(schema, "$defs"), "property");
    const json_t *editor = json_object_get(json_object_get(property, "properties"), "editor");
    Map by_key = {0};
    for (size_t i = diagnostics->count; i-- > first;)
        if (diagnostics->items[i]->rule == &rule_unknown_key)
            map_put(diagnostics->arena, &by_key, diagnostics->items[i]->origin.offset, diagnostics->items[i]);
    for (size_t i = 0; editor && by_key.count && i < effect->passes.count; i++)
        YAML_EACH (entry, yaml_get(effect->passes.items[i].node, "properties"), YAML_MAP)
            if (is_property(entry))
                mend_property(effect, json_object_get(schema_resolve(schema, editor), "properties"),
                              entry->value, &by_key, diagnostics->arena);
}

static void check_manifest(const Effect *effect, Diagnostics *diagnostics) {
    const json_t *schema = manifest_schema(effect->is_creator2);
    size_t first = diagnostics->count;
    check_node(schema, schema, effect->manifest, "CCEffect", diagnostics);
    mend_properties(effect, schema, first, diagnostics);
}

const Lint lint_manifest_keys = {.on_effect = check_manifest};
