#include "yaml/from_json.h"

#include "base/json.h"
#include "base/limits.h"

// Walks text that Jansson has accepted, so it needs only to find where each value starts and ends.
typedef struct {
    Arena *arena;
    const Source *source;
    uint32_t at;
    bool too_deep;
} Walker;

static char next_mark(Walker *walker) {
    walker->at += (uint32_t)strspn(walker->source->text + walker->at, " \t\r\n,:");
    return walker->source->text[walker->at];
}

static void read_scalar(Walker *walker, YamlNode *node) {
    const char *text = walker->source->text + walker->at;
    size_t length = *text == '"' ? 1 : strcspn(text, " \t\r\n,]}");
    for (bool closed = *text != '"'; !closed; length += text[length] == '\\' ? 2 : 1)
        closed = text[length] == '"';
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    node->kind = json_is_string(value)    ? YAML_STRING
                 : json_is_number(value)  ? YAML_NUMBER
                 : json_is_boolean(value) ? YAML_BOOLEAN
                                          : YAML_NULL;
    node->text = json_is_string(value) ? arena_strdup(walker->arena, json_string_value(value))
                                       : arena_strndup(walker->arena, text, length);
    node->number = json_is_true(value) ? 1 : json_number_value(value);
    json_decref(value);
    walker->at += (uint32_t)length;
}

static const YamlNode *read_value(Walker *walker, size_t depth) {
    char mark = next_mark(walker);
    YamlNode *node = ARENA_NEW(walker->arena, YamlNode);
    *node = (YamlNode){.kind = mark == '{' ? YAML_MAP : YAML_LIST,
                       .text = "",
                       .origin = {.source = walker->source, .offset = walker->at}};
    walker->too_deep |= depth > LIMIT_NESTING;
    if (mark == '{' || mark == '[') {
        for (walker->at++; next_mark(walker) != '}' && next_mark(walker) != ']';) {
            const YamlNode *key = mark == '{' ? read_value(walker, depth + 1) : NULL;
            const YamlNode *value = read_value(walker, depth + 1);
            VEC_PUSH(walker->arena, &node->entries, (YamlEntry){key, value});
        }
        walker->at++;
    } else {
        read_scalar(walker, node);
    }
    node->origin.length = walker->at - node->origin.offset;
    return node;
}

YamlDocument yaml_from_json(Arena *arena, const Source *source) {
    json_error_t error;
    json_t *value = json_parse_source(source, &error);
    Origin start = {.source = source, .offset = source->start};
    YamlDocument too_deep = {
        .error = arena_printf(arena, "the JSON is nested deeper than the limit of %d", LIMIT_NESTING),
        .error_origin = start,
        .past_limit = true};
    if (!value) {
        start.offset += error.position > 0 ? (uint32_t)error.position - 1 : 0;
        return json_error_code(&error) == json_error_stack_overflow
                   ? too_deep
                   : (YamlDocument){.error = arena_strdup(arena, error.text), .error_origin = start};
    }
    json_decref(value);
    Walker walker = {.arena = arena, .source = source, .at = source->start};
    const YamlNode *root = read_value(&walker, 0);
    return walker.too_deep ? too_deep : (YamlDocument){.root = root};
}
