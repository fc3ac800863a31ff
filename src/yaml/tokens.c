// Runs libyaml's scanner, and gives each token its place in the source.
#include "yaml/tokens.h"

#include <yaml.h>

static YamlTokenKind kind_of(yaml_token_type_t type) {
    switch (type) {
    case YAML_BLOCK_MAPPING_START_TOKEN: return YAML_TOKEN_BLOCK_MAP;
    case YAML_BLOCK_SEQUENCE_START_TOKEN: return YAML_TOKEN_BLOCK_LIST;
    case YAML_BLOCK_END_TOKEN: return YAML_TOKEN_BLOCK_END;
    case YAML_KEY_TOKEN: return YAML_TOKEN_KEY;
    case YAML_BLOCK_ENTRY_TOKEN: return YAML_TOKEN_DASH;
    case YAML_VALUE_TOKEN: return YAML_TOKEN_COLON;
    case YAML_FLOW_ENTRY_TOKEN: return YAML_TOKEN_COMMA;
    case YAML_FLOW_SEQUENCE_START_TOKEN:
    case YAML_FLOW_MAPPING_START_TOKEN: return YAML_TOKEN_OPEN;
    case YAML_FLOW_SEQUENCE_END_TOKEN:
    case YAML_FLOW_MAPPING_END_TOKEN: return YAML_TOKEN_CLOSE;
    case YAML_ALIAS_TOKEN: return YAML_TOKEN_ALIAS;
    case YAML_ANCHOR_TOKEN:
    case YAML_TAG_TOKEN: return YAML_TOKEN_PROPERTY;
    case YAML_SCALAR_TOKEN: return YAML_TOKEN_SCALAR;
    default: return YAML_TOKEN_DOCUMENT;
    }
}

YamlTokens yaml_tokens(Arena *arena, Origin range, YamlFlavour flavour) {
    YamlTokens tokens = {0};
    Arena scratch = {0};
    PreparedYaml prepared = yaml_prepare(&scratch, range, flavour);
    yaml_parser_t parser;
    if (!yaml_start_parser(&parser, &prepared)) {
        arena_release(&scratch);
        return tokens;
    }
    yaml_token_t token;
    while (yaml_parser_scan(&parser, &token) && token.type != YAML_STREAM_END_TOKEN) {
        if (token.type != YAML_STREAM_START_TOKEN)
            VEC_PUSH(arena, &tokens,
                     (YamlToken){kind_of(token.type),
                                 yaml_place(&prepared, token.start_mark.index, token.end_mark.index)});
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    arena_release(&scratch);
    return tokens;
}
