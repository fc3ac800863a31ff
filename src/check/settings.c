#include "check/settings.h"

#include "base/text.h"

// A compile fault that stops the import answers to that phase and code too.
static bool finding_matches(const Diagnostic *diagnostic, const char *selector) {
    if (text_in_list(selector, "import compile lint"))
        return text_equal(selector, phase_name(diagnostic->phase));
    if (text_starts_with(selector, "EFX") || text_starts_with(selector, "efx"))
        return diagnostic->efx && text_equal_ignoring_case(selector, diagnostic->efx);
    return rule_matches(diagnostic->rule, selector);
}

bool finding_matches_any(const Diagnostic *diagnostic, const Strings *selectors) {
    VEC_EACH (const char *const, selector, selectors)
        if (finding_matches(diagnostic, *selector))
            return true;
    return false;
}

void settings_filter(const CheckSettings *settings, Diagnostics *diagnostics) {
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->count; i++) {
        Diagnostic *diagnostic = diagnostics->items[i];
        bool selected = settings->select.count ? finding_matches_any(diagnostic, &settings->select)
                                               : !diagnostic->rule->off_by_default;
        if (!(selected || finding_matches_any(diagnostic, &settings->extend_select)) ||
            finding_matches_any(diagnostic, &settings->ignore))
            continue;
        VEC_EACH (const SeverityOverride, override, &settings->severities)
            if (finding_matches(diagnostic, override->selector))
                diagnostic->severity = override->severity;
        diagnostics->items[kept++] = diagnostic;
    }
    diagnostics->count = kept;
}
