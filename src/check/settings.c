// Chooses the findings that a run reports, and their severities.
#include "check/settings.h"

#include "base/text.h"

// Such an error says that a file could not be read, and so hides every fault that the file has.
static bool stands_for_unchecked_file(const Diagnostic *diagnostic) {
    return diagnostic->rule->hides_faults && diagnostic->severity == SEVERITY_ERROR;
}

// A phase means the rules that `ccfx explain` lists under it. A code means the findings that carry it.
static bool finding_matches(const Diagnostic *diagnostic, const char *selector) {
    if (text_starts_with(selector, "EFX") || text_starts_with(selector, "efx"))
        return diagnostic->efx && text_equal_ignoring_case(selector, diagnostic->efx);
    return rule_matches(diagnostic->rule, selector);
}

bool finding_answers_to(const Diagnostic *diagnostic, const char *selector) {
    if (!stands_for_unchecked_file(diagnostic))
        return finding_matches(diagnostic, selector);
    return diagnostic->phase == PHASE_LINT && text_equal(selector, diagnostic->rule->name);
}

// Asking for `import` also gives the compile faults that stop the import.
static bool is_asked_for(const Diagnostic *diagnostic, const Strings *selectors) {
    VEC_EACH (const char *const, selector, selectors)
        if (finding_matches(diagnostic, *selector) || text_equal(*selector, phase_name(diagnostic->phase)))
            return true;
    return false;
}

static bool is_reported(const CheckSettings *settings, const Diagnostic *diagnostic) {
    VEC_EACH (const char *const, selector, &settings->ignore)
        if (finding_answers_to(diagnostic, *selector))
            return false;
    return stands_for_unchecked_file(diagnostic) || is_asked_for(diagnostic, &settings->extend_select) ||
           (settings->select.count ? is_asked_for(diagnostic, &settings->select)
                                   : !diagnostic->rule->off_by_default);
}

bool settings_select(const CheckSettings *settings, const Rule *rule) {
    return is_reported(settings,
                       &(Diagnostic){.rule = rule, .phase = rule->phase, .severity = rule->severity});
}

void settings_filter(const CheckSettings *settings, Diagnostics *diagnostics) {
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->count; i++) {
        Diagnostic *diagnostic = diagnostics->items[i];
        if (!is_reported(settings, diagnostic))
            continue;
        Severity severity = diagnostic->severity;
        VEC_EACH (const SeverityOverride, override, &settings->severities)
            if (finding_answers_to(diagnostic, override->selector))
                severity = override->severity;
        diagnostic->severity = severity;
        diagnostics->items[kept++] = diagnostic;
    }
    diagnostics->count = kept;
}
