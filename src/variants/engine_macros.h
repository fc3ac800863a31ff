// The `CC_` macros that the engine sets, and the ways in which they really vary.
#pragma once

#include "variants/space.h"

// Gives the axis of an engine macro its values; just the plain one unless `varies`. A sprite has no model,
// so it never gets a model's macros.
void engine_axis_values(Arena *arena, const Macro *macro, bool varies, bool is_sprite, Axis *axis);
void engine_add_exclusions(Arena *arena, Space *space);
