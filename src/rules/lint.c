#include "rules/lint.h"

static void (*const stage_lints[])(const StageLint *) = {lint_loops, lint_zero_divisors, lint_resource_use,
                                                         lint_mediump_range, lint_dead_stores};
static void (*const effect_lints[])(const Effect *, Diagnostics *) = {
    lint_manifest_keys,     lint_pass_references,   lint_properties,
    lint_unused_properties, lint_definedness_tests, lint_extension_guards};

void lint_stage(void *context, const Unit *unit, const Usage *usage, Diagnostics *diagnostics) {
    StageLint lint = {context, unit, usage, diagnostics};
    for (size_t i = 0; i < COUNT_OF(stage_lints); i++)
        stage_lints[i](&lint);
}

void lint_effect(const Effect *effect, Diagnostics *diagnostics) {
    for (size_t i = 0; effect->manifest && i < COUNT_OF(effect_lints); i++)
        effect_lints[i](effect, diagnostics);
}
