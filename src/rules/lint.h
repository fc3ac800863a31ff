// Faults of code that builds: it is wrong, fragile or slow.
#pragma once

#include "targets/backend.h"
#include "targets/usage.h"

typedef struct {
    const Backend *backend;
    const Effect *effect; // NULL for a plain shader, like `program`
    const Program *program;
    size_t texture_read_budget; // 0 means the default
} LintContext;

// Lints one variant of one stage. `context` is a LintContext.
void lint_stage(void *context, const Unit *unit, const Usage *usage, Diagnostics *diagnostics);
