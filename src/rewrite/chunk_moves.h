// Where the engine's chunks went in Creator 3.6, which moved them into folders.
#pragma once

#include "rewrite/rewrite.h"

// The path today of a chunk of Creator 2.x or 3.0 to 3.5; NULL when it has no successor or is not one.
const char *chunk_moved_to(Arena *arena, const char *name);
// Whether the old name no longer finds anything.
bool chunk_name_is_lost(const char *name);
// Whether only Creator 2 had it.
bool chunk_is_from_creator2(const char *name);

// Where a file's includes are looked for.
typedef struct {
    const ChunkSearch *search;
    const char *folder; // that holds the file; absolute
} ChunkPlace;

// The name in an `#include`, without any extension.
const char *included_name(Arena *arena, const Word *word);
// Whether none of the user's programs or chunks answers to the name.
bool is_left_to_engine(const Rewrite *rewrite, ChunkPlace place, const char *name);
// The name, when the word is that of an `#include` which is left to the engine; otherwise NULL.
const char *included_engine_chunk(const Rewrite *rewrite, ChunkPlace place, const Word *word);
