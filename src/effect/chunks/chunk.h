// Text that `#include` can name: a `.chunk` file or a `CCProgram` block, without comments, as tokens.
#pragma once

#include "base/table.h"
#include "base/thread.h"
#include "glsl/lex/lexer.h"
#include "syntax/tree.h"

// What `#pragma deprecate-chunk` and `deprecate-identifier` say: from a name's atom to the advice.
typedef struct {
    Map chunks, identifiers;
} Deprecations;

typedef struct {
    Atom name;     // of a program
    Origin origin; // a program's name, or the start of a file
    Tokens tokens;
    Deprecations deprecations;
} Chunk;

// Takes the deprecation pragmas out of `tokens`.
Chunk *chunk_new(Arena *arena, Origin origin, Tokens tokens);
void deprecations_merge(Arena *arena, Deprecations *into, const Deprecations *from);

// The folder that the built-in stand-ins pretend to be in.
#define BUILT_IN_ROOT "/<built-in>"

// The files of one run. Each chunk is read and tokenised once. Safe to share between threads.
typedef struct {
    Arena arena;
    Lock lock;
    Table chunks, overrides, spellings;
    Map trees;          // by source
    Map engine_effects; // the names and sizes of each engine's effect files
} ChunkStore;

void chunk_store_init(ChunkStore *store);
void chunk_store_release(ChunkStore *store);
// Makes `content`, which must outlive the store, stand for the file at `path`. Not for use while other
// threads work.
void chunk_store_override(ChunkStore *store, const char *path, Bytes content);
// What stands for the file at an absolute path, or NULL.
const Bytes *chunk_store_overridden(const ChunkStore *store, const char *path);
// Reads any source into `arena`, honouring overrides. Returns NULL and sets `*error` on failure.
Source *chunk_store_read(ChunkStore *store, Arena *arena, const char *path, const char **error);
// The chunk at an absolute, normalised path. NULL if there is no such file, or with `*error` set if it
// cannot be read.
const Chunk *chunk_store_get(ChunkStore *store, const char *path, bool is_engine, const char **error);
// The syntax tree of a chunk that the store has read. It is parsed when it is first asked for.
const SyntaxTree *chunk_store_tree(ChunkStore *store, const Source *source);
// Whether the last `parts` names of the path have the letter case that they have on disk. Windows and macOS
// find a file without that, and Linux does not.
bool chunk_store_case_matches(ChunkStore *store, const char *path, size_t parts);
