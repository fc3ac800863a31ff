// Opens the one effect that a command works on.
#pragma once

#include "check/check.h"
#include "cli/command.h"

typedef struct {
    Session session;
    Surroundings surroundings;
    Effect *effect;
    Diagnostics findings; // of the import
} LoadedEffect;

// Reads and imports the effect, without compiling it. When it cannot be read or has import errors, prints
// why and returns the status to exit with. Either way, call loaded_effect_release afterwards.
ExitStatus loaded_effect_open(Arena *arena, const char *path, const CheckSettings *settings,
                              LoadedEffect *loaded);
void loaded_effect_release(LoadedEffect *loaded);
