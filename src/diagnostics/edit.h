// Changes to a source file, as byte ranges, so that everything around them survives.
#pragma once

#include "base/source.h"

typedef struct {
    const Source *source;
    uint32_t start, end;
    const char *text; // "\n" in it becomes the file's own line end
} Edit;

typedef VEC(Edit) Edits;

static inline Edit edit_replace(Origin origin, const char *text) {
    return (Edit){origin.source, origin.offset, origin_end(origin), text};
}

static inline Edit edit_insert(const Source *source, uint32_t offset, const char *text) {
    return (Edit){source, offset, offset, text};
}

// Deletes the range, and its lines too when nothing else is on them.
Edit edit_delete(Origin origin);
// Whether applying both would be ambiguous. Equal edits do not conflict: they are applied once.
bool edits_conflict(const Edit *left, const Edit *right);
// The text of `source` after those of `edits` that are in it. Insertions at one place keep their order;
// an edit that overlaps an earlier one is skipped.
Bytes edits_apply(Arena *arena, const Source *source, const Edits *edits);
// The replacement as it will be written.
const char *edit_text(Arena *arena, const Edit *edit);
