// Holds the manifest against schemas/effect.schema.json, which is the one list of its keys and values.
#include "rules/lint.h"

#include "base/embedded.h"
#include "base/json.h"

const Rule rule_unknown_key = {
    .name = "unknown-key",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The manifest has a key that the engine does not know",
    .why = "The importer passes unknown keys without a word, so a misspelt or misplaced setting silently "
           "keeps its default.",
    .bad = {.pass = "depthStencilState: { depthWirte: false }"},
    .good = {.pass = "depthStencilState: { depthWrite: false }"},
};

const Rule rule_unread_key = {
    .name = "unread-key",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The manifest has a documented or older key that the engine never reads",
    .why = "The manual's `dynamics` and Creator 2's `inspector` have no effect in Creator 3.",
    .bad = {.pass = "dynamics: line_width"},
    .good = {.pass = "dynamicStates: line_width"},
};

const Rule rule_invalid_value = {
    .name = "invalid-value",
    .phase = PHASE_LINT,
    .summary = "A state has an unknown name, a name of the wrong kind, or a word where a number belongs",
    .why = "The importer looks every name up in one table and keeps what it cannot find, so the engine gets "
           "a wrong number or a string. In YAML as the importer reads it, `on`, `off`, `yes` and `no` are "
           "words, and every word counts as true.",
    .bad = {.pass = "rasterizerState: { cullMode: off }"},
    .good = {.pass = "rasterizerState: { cullMode: none }"},
};

static json_t *schema;
static Once once = ONCE_INITIALIZER;

static void load_schema(void) {
    for (size_t i = 0; i < embedded_file_count; i++)
        if (text_equal(embedded_files[i].path, "schemas/effect.schema.json"))
            schema = json_loads(embedded_files[i].content.data, 0, NULL);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *resolve(json_t *definition) {
    const char *reference = text_at(definition, "$ref");
    return reference ? json_object_get(json_object_get(schema, "$defs"), strrchr(reference, '/') + 1)
                     : definition;
}

// The schema lists each name in lower case, then each in upper case.
static Strings names_of(Arena *arena, const json_t *definition) {
    const json_t *list = json_object_get(json_array_get(json_object_get(definition, "anyOf"), 0), "enum");
    Strings names = {0};
    for (size_t i = 0; i < json_array_size(list) / 2; i++)
        VEC_PUSH(arena, &names, json_string_value(json_array_get(list, i)));
    return names;
}

static bool has_name(const Strings *names, const char *word) {
    VEC_EACH (const char *const, name, names)
        if (text_equal_ignoring_case(*name, word))
            return true;
    return false;
}

static const char *kind_of_name(Arena *arena, const char *word) {
    const char *key = NULL;
    json_t *definition = NULL;
    json_object_foreach(json_object_get(schema, "$defs"), key, definition) {
        Strings names = names_of(arena, definition);
        if (has_name(&names, word))
            return text_at(definition, "title");
    }
    return NULL;
}

static void suggest(Diagnostic *diagnostic, const YamlNode *written, const char *nearest) {
    diagnostic_help(diagnostic, "did you mean `%s`?", nearest);
    if (origin_spells(written->origin, written->text))
        diagnostic_edit(diagnostic, FIX_UNSAFE, edit_replace(written->origin, nearest));
}

static void check_word(const json_t *definition, const YamlNode *word, const char *key,
                       Diagnostics *diagnostics) {
    const char *title = text_at(definition, "title");
    const char *text = word->text;
    Strings names = names_of(diagnostics->arena, definition);
    // The importer turns "1" and "true" into what they say.
    if (!title || is_digit(text[*text == '-']) || text_equal_ignoring_case(text, "true") ||
        text_equal_ignoring_case(text, "false") || has_name(&names, text))
        return;
    const char *other_kind = names.count ? kind_of_name(diagnostics->arena, text) : NULL;
    Diagnostic *diagnostic = diagnose(diagnostics, &rule_invalid_value, word->origin,
                                      "`%s` needs %s, but `%s` is %s", key, title, text,
                                      other_kind    ? other_kind
                                      : names.count ? "not one"
                                                    : "a word");
    const char *nearest = text_nearest(text, &names);
    if (nearest)
        suggest(diagnostic, word, nearest);
    else if (names.count)
        diagnostic_help(diagnostic, "choose from %s", text_join(diagnostics->arena, &names, ", "));
    else if (text_starts_with(text, "-."))
        diagnostic_help(diagnostic, "YAML reads this as a word; write `-0%s`", text + 1);
}

// The section that does have the key.
static const char *home_of(const char *key) {
    const char *name = NULL;
    json_t *definition = NULL;
    json_object_foreach(json_object_get(schema, "$defs"), name, definition) {
        if (json_object_get(json_object_get(definition, "properties"), key))
            return text_equal(name, "blendTarget") ? "blendState.targets" : name;
    }
    return NULL;
}

static void report_unknown(json_t *known, const YamlEntry *entry, const char *where,
                           Diagnostics *diagnostics) {
    const char *key = entry->key->text;
    // The importer itself refuses these.
    if (strchr(key, ':') || text_equal(where, "sampler") ||
        (text_equal(key, "type") && json_object_get(known, "target")))
        return;
    Strings names = {0};
    for (void *iterator = json_object_iter(known); iterator;
         iterator = json_object_iter_next(known, iterator))
        if (!json_object_get(json_object_iter_value(iterator), "deprecated"))
            VEC_PUSH(diagnostics->arena, &names, json_object_iter_key(iterator));
    const char *nearest = text_nearest(key, &names);
    if (!nearest && entry->value->holds_anchor)
        return; // A place to keep anchors.
    Diagnostic *diagnostic = diagnose(diagnostics, &rule_unknown_key, entry->key->origin,
                                      "`%s` is not a key of `%s`, so it is ignored", key, where);
    if (home_of(key))
        diagnostic_help(diagnostic, "it belongs under `%s`", home_of(key));
    else if (nearest)
        suggest(diagnostic, entry->key, nearest);
}

static void check_node(json_t *definition, const YamlNode *node, const char *key, Diagnostics *diagnostics) {
    if (json_object_get(definition, "deprecated") || !definition)
        return;
    definition = resolve(definition);
    json_t *known = json_object_get(definition, "properties");
    json_t *any_other = json_object_get(definition, "additionalProperties");
    if (node->kind == YAML_STRING)
        check_word(definition, node, key, diagnostics);
    YAML_EACH (item, node, YAML_LIST)
        check_node(json_object_get(definition, "anyOf") ? definition : json_object_get(definition, "items"),
                   item->value, key, diagnostics);
    YAML_EACH (entry, node, YAML_MAP) {
        json_t *field = json_object_get(known, entry->key->text);
        if (json_object_get(field, "deprecated"))
            diagnostic_help(diagnose(diagnostics, &rule_unread_key, entry->key->origin,
                                     "the engine never reads `%s`", entry->key->text),
                            "%s", text_at(field, "description"));
        else if (field || json_is_object(any_other))
            check_node(field ? field : any_other, entry->value, entry->key->text, diagnostics);
        else if (known)
            report_unknown(known, entry, key, diagnostics);
    }
}

void lint_manifest_keys(const Effect *effect, Diagnostics *diagnostics) {
    run_once(&once, load_schema);
    check_node(schema, effect->manifest, "CCEffect", diagnostics);
}
