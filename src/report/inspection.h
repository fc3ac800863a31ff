// What `ccfx inspect` says of an effect that imports. docs/commands.md lists the fields.
#pragma once

#include "base/json.h"
#include "effect/effect.h"

// Costs are those of the importer's variant, with `pins` applied.
json_t *inspect_effect(Arena *arena, const Effect *effect, const MacroSettings *pins);
// The same facts as tables.
void write_inspection(Buffer *out, const json_t *inspection);
