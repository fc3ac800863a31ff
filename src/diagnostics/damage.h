// Files that are not the text they should be. Whatever reads one fails in some confusing way, so the cause
// is named in place of those failures.
#pragma once

#include "diagnostics/diagnostic.h"

typedef struct {
    const char *cause; // NULL when the file looks sound
    const char *cure;
    Origin origin;
} Damage;

// Recognises UTF-16, a Git LFS pointer and merge-conflict markers.
Damage find_damage(const Source *source);
// If `source` is damaged, replaces the errors among `findings` with one that says how.
void blame_damage(const Source *source, Diagnostics *findings);
