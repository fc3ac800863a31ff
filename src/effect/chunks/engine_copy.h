// Recognises a project's copy of one of the engine's own effects.
#pragma once

#include "effect/chunks/engine.h"

// Whether the text is that of a built-in effect, or of the editor's template for a new one. Line ends, a byte
// order mark and white space at the end do not count.
bool is_copy_of_engine_effect(ChunkStore *store, const Engine *engine, const Source *source);
