// Tells the author of an effect for an older Creator how to convert it.
#pragma once

#include "effect/effect.h"

// `project_version` is NULL when unknown. `diagnostics` holds the effect's other findings.
void lint_old_dialect(const Effect *effect, const char *project_version, Diagnostics *diagnostics);
