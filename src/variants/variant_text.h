// The text that a back end receives for one variant.
#pragma once

#include "targets/backend.h"

// The header, the pipeline's constants, the statistics, a `#define` for each macro, then the body with its
// conditionals intact. A macro that `pins` does not set has its plain value. The program must not be broken.
char *variant_text(Arena *arena, const Effect *effect, Program *program, Stage stage, const Backend *backend,
                   const MacroSettings *pins);
