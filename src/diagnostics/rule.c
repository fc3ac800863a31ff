#include "diagnostics/rule.h"

#include "base/text.h"

bool rule_matches(const Rule *rule, const char *selector) {
    return text_equal(selector, rule->name) || text_equal_ignoring_case(selector, "all") ||
           text_equal(selector, phase_name(rule->phase)) ||
           (rule->efx && text_equal_ignoring_case(selector, rule->efx));
}

bool rule_selector_exists(const char *selector) {
    for (size_t i = 0; i < all_rules_count; i++)
        if (rule_matches(all_rules[i], selector))
            return true;
    return false;
}

const char *phase_name(Phase phase) {
    static const char *const names[] = {"import", "compile", "lint"};
    return names[phase];
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}
