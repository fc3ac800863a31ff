// From the paths on a command line to the files to check.
#pragma once

#include "base/vec.h"

#include <stdbool.h>

typedef enum { INPUT_UNKNOWN, INPUT_EFFECT, INPUT_CHUNK, INPUT_MATERIAL, INPUT_PLAIN } InputKind;

InputKind input_kind(const char *path);

typedef struct {
    const char *path;  // as given, or as found in a walk
    bool was_named;    // not found in a walk
    const char *error; // why a folder could not be walked
} FoundInput;

typedef VEC(FoundInput) FoundInputs;

// Folders are walked in sorted order. A file appears once, however many ways it is reached.
FoundInputs find_inputs(Arena *arena, const Strings *paths);
