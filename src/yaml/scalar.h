// The meaning that js-yaml 4 gives to an unquoted scalar.
#pragma once

#include "yaml/node.h"

// Sets `kind` and `number` from `text`. Infinities and NaN become null, as they do when the importer
// passes the manifest through JSON.
void yaml_resolve_scalar(Arena *arena, YamlNode *node);
