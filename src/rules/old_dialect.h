// Tells which Creator an effect was written for, and tells the author of an old one how to convert it.
#pragma once

#include "rules/rewrite.h"

// Oldest first.
typedef enum {
    ERA_COCOS2DX,
    ERA_CREATOR2,
    ERA_CREATOR3_0, // Creator 3D 1.x too, and up to 3.4
    ERA_CREATOR3_5,
    ERA_CURRENT,
} Era;

typedef struct {
    Era era;             // ERA_CURRENT when nothing proves another
    const Word *proof;   // NULL when the text holds none
    bool has_flat_names; // includes engine chunks by their old names, which may still work
    bool is_modern;      // uses something that came with 3.6 or later
} Dating;

// `folder` holds the file, and is absolute. `project_version` is NULL when unknown.
Dating date_text(const Rewrite *rewrite, const ChunkSearch *search, const char *folder,
                 const char *project_version);
// For a version such as "2.4.3"; ERA_CURRENT when it is none.
Era era_of_version(const char *version);
const char *era_name(Era era);
// Whether the directive is a `#pragma define NAME range(...)` or its like, which is now `define-meta`.
bool is_macro_tag(const Word *hash);

// `diagnostics` holds the effect's other findings.
void lint_old_dialect(const Effect *effect, const char *project_version, Diagnostics *diagnostics);
