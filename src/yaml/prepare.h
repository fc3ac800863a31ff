// Rewrites YAML text so that libyaml accepts what js-yaml accepts, remembering where each character was.
#pragma once

#include "base/source.h"
#include "base/text.h"

typedef enum {
    YAML_STANDARD,
    // As the importer reads a manifest: `#` always starts a comment, and a tab is two spaces.
    YAML_MANIFEST,
} YamlFlavour;

typedef struct {
    Origin range;
    Buffer text;
    VEC(uint32_t) offsets; // in the source, for each code point of `text` and for its end
} PreparedYaml;

PreparedYaml yaml_prepare(Arena *arena, Origin range, YamlFlavour flavour);
struct yaml_parser_s;
// Starts libyaml's parser on the text. Returns false when there is no memory for it.
bool yaml_start_parser(struct yaml_parser_s *parser, PreparedYaml *prepared);
// The place in the source between two of libyaml's marks, which count code points.
Origin yaml_place(const PreparedYaml *prepared, size_t start, size_t end);
