// Asking git.
#pragma once

#include "base/process.h"

typedef struct {
    const char *folder; // where to run; NULL for the current folder
    Bytes input;
    bool shows_progress; // on our standard error
} GitCall;

// Runs git with the arguments up to a NULL. Returns NULL and sets `*output`, or says what went wrong.
__attribute__((sentinel)) const char *git_run(Arena *arena, GitCall call, Bytes *output, ...);
// The NUL-terminated records that `-z` gives.
Strings git_records(Arena *arena, Bytes output);
// A URL or path, without the user and password that a URL may hold.
const char *git_source_shown(Arena *arena, const char *source);

bool git_is_work_tree_root(Arena *arena, const char *folder);
// The absolute paths of what git ignores under `folder`; a folder stands for all that it holds.
// None outside a repository, or without git.
Strings git_ignored_under(Arena *arena, const char *folder);
