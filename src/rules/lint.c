#include "rules/lint.h"

void lint_stage(void *context, const Unit *unit, const Usage *usage, Diagnostics *diagnostics) {
    (void)context, (void)unit, (void)usage, (void)diagnostics;
}
