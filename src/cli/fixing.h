// `check --fix` and `--diff`.
#pragma once

#include "check/fix.h"
#include "cli/command.h"

// Writes the fixed files, unless one changed meanwhile, and says how many. Returns false if any was not
// written.
bool write_fixes(Arena *arena, const FixResult *result);
// Prints them as a unified diff instead. Returns EXIT_FINDINGS when there is any.
ExitStatus print_fixes(Arena *arena, const FixResult *result);
