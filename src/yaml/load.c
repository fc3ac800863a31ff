// Builds nodes from libyaml's events, with anchors, merge keys and limits.
#include "yaml/load.h"

#include "base/limits.h"
#include "base/table.h"
#include "yaml/scalar.h"

#include <yaml.h>

typedef struct {
    Arena *arena;
    PreparedYaml prepared;
    yaml_parser_t parser;
    yaml_event_t event;
    Table anchors;
    size_t nodes;
    YamlDocument document;
} Loader;

static const YamlNode *read_node(Loader *loader, size_t depth);

static Origin event_origin(const Loader *loader) {
    return yaml_place(&loader->prepared, loader->event.start_mark.index, loader->event.end_mark.index);
}

static const YamlNode *fail(Loader *loader, Origin origin, const char *message) {
    if (!loader->document.error) {
        loader->document.error = message;
        loader->document.error_origin = origin;
    }
    return NULL;
}

static bool within_limits(Loader *loader, size_t depth) {
    if (depth <= LIMIT_NESTING && loader->nodes <= LIMIT_YAML_NODES)
        return true;
    loader->document.past_limit = true;
    fail(loader, event_origin(loader),
         depth > LIMIT_NESTING
             ? arena_printf(loader->arena, "the YAML is nested deeper than the limit of %d", LIMIT_NESTING)
             : arena_printf(loader->arena,
                            "the YAML has more nodes, with its aliases expanded, than the limit of %d",
                            LIMIT_YAML_NODES));
    return false;
}

static bool advance(Loader *loader) {
    yaml_event_delete(&loader->event);
    const yaml_parser_t *parser = &loader->parser;
    if (yaml_parser_parse(&loader->parser, &loader->event))
        return true;
    size_t index = parser->error == YAML_READER_ERROR
                       ? text_code_points(loader->prepared.text.items, parser->problem_offset)
                       : parser->problem_mark.index;
    // These two are noticed only at the end of something that began earlier.
    const char *problem = parser->problem ? parser->problem : "it cannot be read";
    if (parser->context &&
        (strstr(parser->context, "simple key") || strstr(parser->context, "quoted scalar")))
        index = parser->context_mark.index;
    fail(loader, yaml_place(&loader->prepared, index, index + 1),
         parser->context ? arena_printf(loader->arena, "%s %s", problem, parser->context) : problem);
    return false;
}

static YamlNode *new_node(Loader *loader, YamlKind kind) {
    YamlNode *node = ARENA_NEW(loader->arena, YamlNode);
    *node = (YamlNode){.kind = kind, .origin = event_origin(loader), .text = "", .weight = 1};
    loader->nodes++;
    return node;
}

static YamlNode *read_scalar(Loader *loader) {
    YamlNode *node = new_node(loader, YAML_STRING);
    const char *tag = (const char *)loader->event.data.scalar.tag;
    node->text = arena_strndup(loader->arena, (const char *)loader->event.data.scalar.value,
                               loader->event.data.scalar.length);
    if (tag && !text_equal(tag, "!") && !text_starts_with(tag, "tag:yaml.org,2002:")) {
        fail(loader, node->origin,
             arena_printf(loader->arena, "`%s` is an unknown tag; quote a value that starts with `!`", tag));
        return NULL;
    }
    if (tag ? !text_equal(tag, "!") && !text_equal(tag, YAML_STR_TAG)
            : loader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        yaml_resolve_scalar(loader->arena, node);
    return node;
}

static void account_for(YamlNode *parent, const YamlNode *child) {
    parent->weight += child->weight;
    parent->holds_anchor |= child->holds_anchor;
    if (child->depth >= parent->depth)
        parent->depth = child->depth + 1;
}

// The keys of a map being read. A merged key may be given again; a written one may not.
typedef struct {
    Table positions, written;
} Keys;

static void set_key(Loader *loader, YamlNode *map, Keys *keys, YamlEntry entry, bool replace) {
    Key key = text_key(entry.key->text);
    size_t position = table_index(&keys->positions, key);
    if (position == MAP_NO_INDEX) {
        table_put_index(loader->arena, &keys->positions, key, map->entries.count);
        VEC_PUSH(loader->arena, &map->entries, entry);
    } else if (replace) {
        map->entries.items[position] = entry;
    }
}

static void merge(Loader *loader, YamlNode *map, Keys *keys, const YamlNode *key, const YamlNode *base) {
    if (base->kind != YAML_MAP)
        fail(loader, key->origin, "only maps can be merged with `<<`");
    YAML_EACH (entry, base, YAML_MAP)
        set_key(loader, map, keys, *entry, false);
}

// JavaScript turns any key into a string.
static const YamlNode *as_key(Loader *loader, const YamlNode *node) {
    if (yaml_is_scalar(node))
        return node;
    YamlNode *key = ARENA_NEW(loader->arena, YamlNode);
    *key = (YamlNode){.kind = YAML_STRING, .origin = node->origin, .text = "[object Object]"};
    return key;
}

static void read_pair(Loader *loader, YamlNode *map, Keys *keys, size_t depth) {
    const YamlNode *key = read_node(loader, depth);
    const YamlNode *value = key && advance(loader) ? read_node(loader, depth) : NULL;
    if (!value)
        return;
    key = as_key(loader, key);
    account_for(map, value);
    if (!origin_spells(key->origin, "<<")) {
        if (!table_add(loader->arena, &keys->written, text_key(key->text)))
            fail(loader, key->origin, arena_printf(loader->arena, "the key `%s` is repeated", key->text));
        set_key(loader, map, keys, (YamlEntry){key, value}, true);
    } else if (value->kind != YAML_LIST) {
        merge(loader, map, keys, key, value);
    } else {
        YAML_EACH (base, value, YAML_LIST)
            merge(loader, map, keys, key, base->value);
    }
}

static YamlNode *read_collection(Loader *loader, YamlKind kind, bool is_flow, size_t depth) {
    YamlNode *node = new_node(loader, kind);
    node->is_flow = is_flow;
    Keys keys = {0};
    while (!loader->document.error && advance(loader)) {
        if (loader->event.type == YAML_SEQUENCE_END_EVENT || loader->event.type == YAML_MAPPING_END_EVENT) {
            if (is_flow)
                node->origin = origin_span(node->origin, event_origin(loader));
            return node;
        }
        if (kind == YAML_MAP) {
            read_pair(loader, node, &keys, depth + 1);
            continue;
        }
        const YamlNode *item = read_node(loader, depth + 1);
        if (!item)
            break;
        account_for(node, item);
        VEC_PUSH(loader->arena, &node->entries, (YamlEntry){.value = item});
    }
    return NULL;
}

static const YamlNode *read_alias(Loader *loader, size_t depth) {
    const char *name = (const char *)loader->event.data.alias.anchor;
    const YamlNode *node = table_get(&loader->anchors, text_key(name));
    if (!node)
        return fail(loader, event_origin(loader),
                    arena_printf(loader->arena, "no finished anchor `&%s` comes before this alias", name));
    loader->nodes += node->weight;
    return within_limits(loader, depth + node->depth) ? node : NULL;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return event->data.scalar.anchor;
    return event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                    : event->data.mapping_start.anchor;
}

// Reads the node that starts at the current event.
static const YamlNode *read_node(Loader *loader, size_t depth) {
    const yaml_event_t *event = &loader->event;
    if (!within_limits(loader, depth))
        return NULL;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(loader, depth);
    const char *anchor = arena_strdup(loader->arena, (const char *)anchor_of(event));
    YamlNode *node = NULL;
    if (event->type == YAML_SCALAR_EVENT)
        node = read_scalar(loader);
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        node = read_collection(loader, YAML_LIST,
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE, depth);
    else
        node = read_collection(loader, YAML_MAP, event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
                               depth);
    if (node && anchor) {
        node->holds_anchor = true;
        table_put(loader->arena, &loader->anchors, text_key(anchor), node);
    }
    return node;
}

static const YamlNode *read_stream(Loader *loader) {
    const YamlNode *root = NULL;
    while (advance(loader) && loader->event.type != YAML_STREAM_END_EVENT) {
        if (loader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (root)
            return fail(loader, event_origin(loader), "only one document is allowed");
        root = advance(loader) ? read_node(loader, 0) : NULL;
        if (!root)
            return NULL;
    }
    if (loader->document.error)
        return NULL;
    return root ? root : new_node(loader, YAML_NULL);
}

YamlDocument yaml_load(Arena *arena, Origin range, YamlFlavour flavour) {
    Arena scratch = {0};
    Loader loader = {.arena = arena, .prepared = yaml_prepare(&scratch, range, flavour)};
    if (yaml_start_parser(&loader.parser, &loader.prepared)) {
        loader.document.root = read_stream(&loader);
        yaml_event_delete(&loader.event);
        yaml_parser_delete(&loader.parser);
    } else {
        fail(&loader, range, "there is not enough memory to read it");
    }
    arena_release(&scratch);
    return loader.document;
}

YamlDocument yaml_load_text(Arena *arena, const char *text) {
    const Source *source = source_new(arena, "", (Bytes){arena_strdup(arena, text), strlen(text)});
    return yaml_load(arena, (Origin){.source = source, .length = source->length}, YAML_STANDARD);
}
