#include "project/config_reader.h"

#include "base/path.h"
#include "base/text.h"

const char *config_place(Arena *arena, Origin origin) {
    Position position = source_position(origin.source, origin.offset);
    return arena_printf(arena, "%s:%u:%u", origin.source->path, position.line, position.column);
}

void config_reject(ConfigReader *reader, Origin origin, const char *format, ...) {
    if (reader->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    reader->error = arena_printf(reader->arena, "%s: %s", config_place(reader->arena, origin),
                                 arena_vprintf(reader->arena, format, arguments));
    va_end(arguments);
}

const YamlNode *config_collection(ConfigReader *reader, const YamlNode *node, YamlKind kind) {
    if (node && node->kind != kind && node->kind != YAML_NULL)
        config_reject(reader, node->origin, "expected %s, found %s",
                      yaml_kind_name(&(YamlNode){.kind = kind}), yaml_kind_name(node));
    return node;
}

void config_check_keys(ConfigReader *reader, const YamlNode *map, const char *keys) {
    config_collection(reader, map, YAML_MAP);
    YAML_EACH (entry, map, YAML_MAP)
        config_choice(reader, entry->key, "key", keys);
}

const char *config_text(ConfigReader *reader, const YamlNode *node) {
    if (!yaml_is_scalar(node) || node->kind == YAML_NULL)
        config_reject(reader, node->origin, "expected one value, found %s", yaml_kind_name(node));
    else if (!*node->text || strpbrk(node->text, "\r\n"))
        config_reject(reader, node->origin, "expected one line of text");
    return node->text;
}

const char *config_path(ConfigReader *reader, const YamlNode *node) {
    return path_join(reader->arena, reader->config->folder, config_text(reader, node));
}

size_t config_choice(ConfigReader *reader, const YamlNode *node, const char *what, const char *choices) {
    const char *value = config_text(reader, node);
    if (reader->error)
        return 0;
    Strings names = text_split(reader->arena, choices, ' ');
    for (size_t i = 0; i < names.count; i++)
        if (text_equal(value, names.items[i]))
            return i;
    const char *nearest = text_nearest(value, &names);
    if (nearest)
        config_reject(reader, node->origin, "unknown %s `%s`; did you mean `%s`?", what, value, nearest);
    else
        config_reject(reader, node->origin, "unknown %s `%s`; choose from %s", what, value,
                      text_join(reader->arena, &names, ", "));
    return 0;
}

static bool is_identifier(const char *text) {
    const char *end = text;
    while (is_word_byte(*end))
        end++;
    return end > text && !*end && !is_digit(*text);
}

MacroSettings config_macros(ConfigReader *reader, const YamlNode *map) {
    MacroSettings macros = {0};
    config_collection(reader, map, YAML_MAP);
    YAML_EACH (entry, map, YAML_MAP) {
        if (!is_identifier(entry->key->text))
            config_reject(reader, entry->key->origin, "`%s` is not a macro's name", entry->key->text);
        const char *value = entry->value->kind != YAML_BOOLEAN ? config_text(reader, entry->value)
                            : yaml_truthy(entry->value)        ? "1"
                                                               : "0";
        VEC_PUSH(reader->arena, &macros, (MacroSetting){atom_of(entry->key->text), atom_of(value)});
    }
    return macros;
}
