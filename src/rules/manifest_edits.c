#include "rules/manifest_edits.h"

#include "effect/property.h"

static uint32_t line_start(const Source *source, uint32_t offset) {
    return (uint32_t)(source_indentation(source, offset).data - source->text);
}

static uint32_t line_end(const Source *source, uint32_t offset) {
    return offset + (uint32_t)strcspn(source->text + offset, "\r\n");
}

static size_t column_of(const Source *source, uint32_t offset) {
    size_t column = 0;
    for (uint32_t i = line_start(source, offset); i < offset; i++)
        column += source->text[i] == '\t' ? 2 : 1;
    return column;
}

// Where the map's text starts, past any anchor.
static uint32_t content_start(const YamlNode *map) {
    const char *text = map->origin.source->text;
    uint32_t offset = map->origin.offset;
    while (text[offset] == '&' || text[offset] == '#' || is_space(text[offset]))
        offset += is_space(text[offset])
                      ? 1
                      : (uint32_t)strcspn(text + offset, text[offset] == '#' ? "\r\n" : " \t\r\n");
    return offset;
}

// The end of the last line that belongs to the block which starts at `offset`. With `one_entry`, the
// entries beside the first do not belong.
static uint32_t block_end(const Source *source, uint32_t offset, bool one_entry) {
    size_t column = column_of(source, offset);
    uint32_t end = line_end(source, offset);
    for (uint32_t next = end; next < source->length; next = line_end(source, next)) {
        next += (uint32_t)strspn(source->text + next, " \t\r\n");
        const char *line = source->text + next;
        if (*line == '#')
            continue;
        bool closes_flow = (*line == '}' && line[1] != '%') || *line == ']';
        bool is_inside = column_of(source, next) >= column + (one_entry && *line != '-');
        if (!*line || text_starts_with(line, "}%") || text_starts_with(line, "%}") ||
            !(is_inside || closes_flow))
            break;
        end = line_end(source, next);
    }
    return end;
}

static char *indentation_of(const Rewrite *rewrite, uint32_t offset) {
    uint32_t start = line_start(rewrite->source, offset);
    char *indentation = arena_strndup(rewrite->arena, rewrite->source->text + start, offset - start);
    for (char *next = indentation; *next; next++)
        *next = *next == '\t' ? '\t' : ' ';
    return indentation;
}

void manifest_add(Rewrite *rewrite, const YamlNode *map, const Strings *entries) {
    Arena *arena = rewrite->arena;
    uint32_t start = content_start(map);
    if (!entries->count)
        return;
    if (map->is_flow) {
        rewrite_bytes(
            rewrite, start + 1, start + 1,
            arena_printf(arena, " %s%s", text_join(arena, entries, ", "), map->entries.count ? "," : " "));
        return;
    }
    const char *separator = arena_printf(arena, "\n%s", indentation_of(rewrite, start));
    uint32_t end = block_end(rewrite->source, start, false);
    rewrite_bytes(rewrite, end, end,
                  arena_printf(arena, "%s%s", separator, text_join(arena, entries, separator)));
}

void manifest_add_one(Rewrite *rewrite, const YamlNode *map, const char *entry) {
    manifest_add(rewrite, map, &(Strings){.items = &entry, .count = 1});
}

// A merge brings in keys that are written elsewhere.
static bool is_written_in(const YamlNode *key, const YamlNode *map) {
    uint32_t start = content_start(map);
    return key->origin.offset >= start &&
           key->origin.offset <=
               (map->is_flow ? origin_end(map->origin) : block_end(map->origin.source, start, false));
}

bool manifest_comment_out(Rewrite *rewrite, const YamlNode *map, const YamlEntry *entry) {
    const Source *source = rewrite->source;
    uint32_t start = entry->key->origin.offset;
    if (map->is_flow || !is_written_in(entry->key, map))
        return false;
    uint32_t end = block_end(source, start, true);
    if (memchr(source->text + start, '&', end - start))
        return false;
    for (uint32_t line = start; line < end; line += (uint32_t)strspn(source->text + line, " \t\r\n")) {
        rewrite_bytes(rewrite, line, line, "# ");
        line = line_end(source, line);
    }
    return true;
}

void manifest_remove(Rewrite *rewrite, const YamlNode *map, const YamlEntry *entry) {
    const Source *source = rewrite->source;
    Origin origin = entry->key->origin;
    if (!is_written_in(entry->key, map))
        return;
    if (map->is_flow) {
        origin = origin_span(origin, entry->value->origin);
        origin.length += (uint32_t)strspn(source->text + origin_end(origin), " \t");
        origin.length += (uint32_t)strspn(source->text + origin_end(origin), ", ");
    } else {
        origin.length = block_end(source, origin.offset, true) - origin.offset;
    }
    VEC_PUSH(rewrite->arena, &rewrite->edits,
             map->entries.count == 1 && !map->is_flow ? edit_replace(origin, "{}") : edit_delete(origin));
}

void manifest_replace(Rewrite *rewrite, const YamlNode *node, const char *text) {
    rewrite_bytes(rewrite, content_start(node), origin_end(node->origin), text);
}

void manifest_add_properties(Rewrite *rewrite, const Pass *pass, const Strings *entries) {
    Arena *arena = rewrite->arena;
    const YamlEntry *properties = yaml_entry(pass->node, "properties");
    if (!entries->count || !yaml_is(pass->node, YAML_MAP))
        return;
    if (properties && yaml_is(properties->value, YAML_MAP)) {
        manifest_add(rewrite, properties->value, entries);
    } else if (!properties && pass->node->is_flow) {
        manifest_add_one(rewrite, pass->node,
                         arena_printf(arena, "properties: { %s }", text_join(arena, entries, ", ")));
    } else if (!properties) {
        const char *separator =
            arena_printf(arena, "\n%s  ", indentation_of(rewrite, content_start(pass->node)));
        manifest_add_one(
            rewrite, pass->node,
            arena_printf(arena, "properties:%s%s", separator, text_join(arena, entries, separator)));
    }
}

static bool pass_declares(const Rewrite *rewrite, const Pass *pass, const Word *declared) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const YamlNode *reference = yaml_get(pass->node, stage_key(stage));
        const Part *part = reference ? rewrite_part_referred(rewrite, reference->text) : NULL;
        if (part && part_reaches(rewrite, part, declared->part))
            return true;
    }
    return false;
}

void manifest_retarget(Rewrite *rewrite, const Word *declared, const char *new_name, const char *swizzle,
                       const char *fallback) {
    Arena *arena = rewrite->arena;
    const char *whole = arena_printf(arena, "%s%s%s", new_name, *swizzle ? "." : "", swizzle);
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        Properties properties = pass_properties(arena, pass);
        bool is_listed = false;
        VEC_EACH (const Property, property, &properties) {
            if (!property->swizzle || !text_equal(property->uniform_name, word_text(declared)))
                continue;
            is_listed = true;
            if (property->target)
                manifest_replace(
                    rewrite, property->target,
                    *property->swizzle ? arena_printf(arena, "%s.%s", new_name, property->swizzle) : whole);
            else if (yaml_is(property->node, YAML_MAP))
                manifest_add_one(rewrite, property->node, arena_printf(arena, "target: %s", whole));
        }
        const char *entry =
            arena_printf(arena, "%s: { value: %s, target: %s }", word_text(declared), fallback, whole);
        if (!is_listed && !yaml_get(pass->node, "propertyIndex") && pass_declares(rewrite, pass, declared))
            manifest_add_properties(rewrite, pass, &(Strings){.items = &entry, .count = 1});
    }
}

const char *manifest_default(Arena *arena, Type type, int number) {
    if (type.base == TYPE_OPAQUE)
        return "white";
    Strings numbers = {0};
    for (size_t i = 0; i < type_components(type); i++)
        VEC_PUSH(arena, &numbers,
                 arena_printf(arena, "%d", type.columns > 1 ? i / type.rows == i % type.rows : number));
    return arena_printf(arena, numbers.count == 1 ? "%s" : "[%s]", text_join(arena, &numbers, ", "));
}
