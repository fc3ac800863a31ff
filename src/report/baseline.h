// A file of accepted findings, so that an old project fails only on new ones. A finding is known by its
// file, rule, severity and the text of its line, so it stays accepted when lines move.
#pragma once

#include "check/check.h"

#define BASELINE_FILE_NAME "ccfx-baseline.json"

typedef struct {
    const char *file; // from the baseline's folder
    const char *rule, *severity, *code;
    size_t count;
} BaselineEntry;

typedef struct {
    Arena *arena;
    const char *path;
    VEC(BaselineEntry) entries;
    Map indices; // of the entries, by what identifies each
    Map by_file; // to a list of indices
} Baseline;

// Start with `{.arena = arena, .path = path}`. Returns NULL, or a message that names the file.
const char *baseline_read(Baseline *baseline);
const char *baseline_write(Baseline *baseline);

// Removes the accepted findings from an input, and returns how many.
size_t baseline_hide(const Baseline *baseline, Input *input);
// Forgets what was accepted in the file at `path`. Do this for all inputs before accepting any.
void baseline_forget(Baseline *baseline, const char *path);
void baseline_accept(Baseline *baseline, const Input *input);
