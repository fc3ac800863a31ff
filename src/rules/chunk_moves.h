// Where the engine's chunks went in Creator 3.6, which moved them into folders.
#pragma once

#include "rules/rewrite.h"

// The path today of a chunk of Creator 2.x or 3.0 to 3.5; NULL when it has no successor or is not one.
const char *chunk_moved_to(Arena *arena, const char *name);
// Whether the old name no longer finds anything.
bool chunk_name_is_lost(const char *name);
// Whether only Creator 2 had it.
bool chunk_is_from_creator2(const char *name);
// Whether the word is the name in an `#include` that none of the user's programs or chunks answers.
bool includes_engine_chunk(const Rewrite *rewrite, const ChunkSearch *search, const char *folder,
                           const Word *word);
// The name in an `#include`, without any extension.
const char *included_name(Arena *arena, const Word *word);
