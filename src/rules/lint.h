// Faults of code that builds: it is wrong, fragile or slow. Each file in this folder holds one family of
// rules, and lint.c lists them. What they report in engine code is dropped.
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
// Lints what is the same in every variant: the manifest and the preprocessor lines.
void lint_effect(const Effect *effect, Diagnostics *diagnostics);

// What a family of rules is given for a stage. Scratch memory comes from the arena of `diagnostics`.
typedef struct {
    const LintContext *context;
    const Unit *unit;
    const Usage *usage;
    Diagnostics *diagnostics;
} StageLint;

void lint_loops(const StageLint *lint);
void lint_zero_divisors(const StageLint *lint);
void lint_resource_use(const StageLint *lint);
void lint_mediump_range(const StageLint *lint);
void lint_dead_stores(const StageLint *lint);

void lint_manifest_keys(const Effect *effect, Diagnostics *diagnostics);
void lint_pass_references(const Effect *effect, Diagnostics *diagnostics);
void lint_properties(const Effect *effect, Diagnostics *diagnostics);
void lint_unused_properties(const Effect *effect, Diagnostics *diagnostics);
void lint_definedness_tests(const Effect *effect, Diagnostics *diagnostics);
void lint_extension_guards(const Effect *effect, Diagnostics *diagnostics);

// Whether setting a macro of that name can change a pass, whose program must be known.
bool pass_heeds_macro(const Pass *pass, const char *name);

static inline bool is_users(const Token *token) {
    return !token->origin.source->is_engine;
}
