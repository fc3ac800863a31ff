#include "rules/old_dialect.h"

void lint_old_dialect(const Effect *effect, const char *project_version, Diagnostics *diagnostics) {
    (void)effect, (void)project_version, (void)diagnostics;
}
