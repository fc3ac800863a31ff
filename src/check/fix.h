// Applies the fixes that findings carry, in memory, and checks again until nothing changes.
#pragma once

#include "check/check.h"

typedef struct {
    const char *path; // as shown to the user
    Bytes before, after;
} FixedFile;

typedef struct {
    VEC(FixedFile) files; // those that changed, in the order that they were first fixed
    size_t fixes;         // findings that were acted on
} FixResult;

typedef struct {
    RunOptions run;
    bool unsafe;            // also apply the fixes that may change behaviour
    bool only_inputs;       // leave alone any included chunk that is not itself an input
    const char *also_under; // but for the chunks under this absolute folder; may be NULL
} FixOptions;

// Like check_inputs, but leaves `inputs` with the findings of the fixed text, which the session then reads in
// place of the files. A rule's fixes to a file are taken back when they make an input fail where it did not.
// The result is allocated in `arena`, which must outlive the session. Nothing is written.
FixResult check_and_fix(Arena *arena, Session *session, Inputs *inputs, FixOptions options);
