// The token edits that take plain GLSL from one version to another. Private to this folder.
#pragma once

#include "convert/conversion.h"
#include "targets/plain.h"

typedef struct {
    Rewrite *rewrite;
    Stage stage;
    int version; // that it has now
    bool is_es;
    const Format *to;
    Strings extensions, declarations; // to add
    Diagnostics *tasks;
} Translation;

// Adds every edit to the rewrite.
void translate_tokens(Translation *work);

// plain_up.c: for a shader with ES 1.00's words, going to any later version.
void replace_legacy_words(Translation *work);
// plain_down.c: for a later shader, going to ES 1.00.
void restore_legacy_words(Translation *work);
// The name that the declaration which starts at `word` declares first; a block's own name for a block.
const Word *declared_name(const Word *word);
