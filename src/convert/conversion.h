// One effect or chunk on its way to today's Creator. Private to this folder.
#pragma once

#include "convert/convert.h"
#include "rewrite/code_edits.h"

// Something left for a person, to be shown where `anchor` first stands in the result.
typedef struct {
    const char *anchor, *message;
} Task;

typedef struct {
    const Converter *converter;
    Arena *arena;     // for what outlives a step
    const char *path; // with the extension of the result
    Surroundings surroundings;
    Era from;
    Bytes text;
    const char *refusal; // why the text cannot be worked on
    Arena scratch;       // for `rewrite`; emptied whenever the text changes
    Rewrite *rewrite;
    VEC(Task) tasks;
    Map task_messages; // their hashes
} Conversion;

// Reads `text` as the file at `path`. Unless the user named one, `from` is the dialect that it seems to have.
Conversion *conversion_start(const Converter *converter, Arena *arena, const char *path, Bytes text);
void conversion_end(Conversion *work);
// Words and nodes of the earlier text must not be used afterwards.
void conversion_set_text(Conversion *work, Bytes text);
// Where the file's includes are looked for.
ChunkPlace conversion_place(const Conversion *work);
Dating conversion_date(const Conversion *work);
// The same message is left only once.
PRINTF_LIKE(3) void leave_task(Conversion *work, const char *anchor, const char *format, ...);
