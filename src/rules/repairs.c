#include "rules/repairs.h"

void attach_repairs(const Effect *effect, Diagnostics *diagnostics) {
    (void)effect, (void)diagnostics;
}
