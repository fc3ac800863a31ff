// Faults of code that builds: it is wrong, fragile or slow. What a lint reports in engine code is dropped.
#pragma once

#include "targets/backend.h"
#include "targets/rules/usage.h"

typedef struct {
    const Backend *backend;
    const Effect *effect; // NULL for a plain shader, like `program`
    Program *program;
    const SyntaxTree *shader;   // the tree of a plain shader
    size_t texture_read_budget; // 0 means the default
    size_t arithmetic_budget;   // 0 means none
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
    VEC(const Item *) own_items; // those of the unit in which the user wrote any token
    ExprList own_exprs;          // those of the unit whose operator, name or literal the user wrote
} StageLint;

// One family of rules. Define it at file scope as
//     const Lint lint_some_name = {...};
// The build collects every such line into the registry. Any function may be NULL.
typedef struct {
    void (*on_stage)(const StageLint *lint);
    void (*on_function)(const StageLint *lint, const Function *function); // each that the user defines
    void (*on_effect)(const Effect *effect, Diagnostics *diagnostics);
} Lint;

extern const Lint *const all_lints[];
extern const size_t all_lints_count;

// Whether setting a macro of that name can change a pass, whose program must be known.
bool pass_heeds_macro(const Pass *pass, const char *name);

static inline bool is_users(const Token *token) {
    return !token->origin.source->is_engine;
}
