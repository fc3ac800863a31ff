// JSON as nodes, so that its values have origins as a manifest's do. Jansson keeps no positions.
#pragma once

#include "yaml/load.h"

YamlDocument yaml_from_json(Arena *arena, const Source *source);
