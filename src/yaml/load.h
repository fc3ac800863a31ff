// Reads YAML through libyaml's event API into nodes with origins.
#pragma once

#include "yaml/node.h"
#include "yaml/prepare.h"

typedef struct {
    const YamlNode *root; // NULL on failure; an empty document is a null node
    const char *error;
    Origin error_origin;
    bool past_limit; // the text may be sound, but it is too large or too deep
} YamlDocument;

YamlDocument yaml_load(Arena *arena, Origin range, YamlFlavour flavour);
// Reads a fragment that belongs to no file.
YamlDocument yaml_load_text(Arena *arena, const char *text);
