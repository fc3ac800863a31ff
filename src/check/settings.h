// What to check a file for. A zeroed CheckSettings is the default.
#pragma once

#include "diagnostics/diagnostic.h"
#include "project/config/constraints.h"

typedef enum {
    VARIANTS_ALL,
    VARIANTS_IMPORT, // only what the importer does: its macro values, on WebGL1
    VARIANTS_ONE,    // only the variant that the pins select
} VariantMode;

// A lint's or compile fault's severity, set by the user.
typedef struct {
    const char *selector;
    Severity severity;
} SeverityOverride;

typedef struct {
    TargetSet targets; // empty means TARGETS_DEFAULT, less any that a plain shader's `#version` rules out
    VariantMode variants;
    MacroSettings pins;
    MacroConstraints constraints;
    const char *engine_root; // from engine_root_in; NULL for the stand-ins
    Strings select;          // selectors as for rule_matches; empty means every rule that is on by default
    Strings extend_select;   // rules to turn on besides
    Strings ignore;
    VEC(SeverityOverride) severities; // the last match wins
    size_t texture_read_budget;       // for one pixel; 0 means the default
    size_t arithmetic_budget;         // for one pixel; 0 means none
    bool without_suppressions;        // `ccfx-ignore` comments have no effect
} CheckSettings;

static inline TargetSet settings_targets(const CheckSettings *settings) {
    if (settings->variants == VARIANTS_IMPORT)
        return TARGET_BIT(TARGET_WEBGL1);
    return settings->targets ? settings->targets : TARGETS_DEFAULT;
}

// Whether a selector can turn the finding off or change its severity. Only its own name can for a file that
// could not be read, and nothing can once that finding has taken the place of import or compile errors.
bool finding_answers_to(const Diagnostic *diagnostic, const char *selector);
// Whether the findings of a rule are reported.
bool settings_select(const CheckSettings *settings, const Rule *rule);
// Drops the findings whose rules are not chosen, and applies the severities.
void settings_filter(const CheckSettings *settings, Diagnostics *diagnostics);
