// The one place that calls glslang. Safe to use from any thread.
#pragma once

#include "targets/backend.h"

typedef struct {
    size_t line;       // from 1; 0 when glslang gives none
    const char *token; // the word that it quotes
    const char *reason;
} GlslangError;

typedef VEC(GlslangError) GlslangErrors;

// Parses and type-checks one whole stage, going on after errors where glslang can. Loops and indexing are
// unrestricted, since ccfx has its own rules for those.
GlslangErrors glslang_check(Arena *arena, const char *text, Stage stage, const Backend *backend);
