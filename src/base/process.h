// Running other programs, without a shell, and the environment.
#pragma once

#include "base/file.h"

typedef struct {
    Strings arguments;          // the first is the program, looked for on the path
    Bytes input;                // all that it can read from standard input
    const char *hidden_names;   // space-separated variables that it does not inherit; may be NULL
    bool shares_standard_error; // it writes to ours, as for progress, and `errors` stays empty
} ProcessRequest;

typedef struct {
    const char *failure; // why it could not start, or did not end by itself; otherwise NULL
    int status;
    Bytes output, errors;
} ProcessResult;

ProcessResult process_run(Arena *arena, const ProcessRequest *request);

// From now on, Ctrl-C and the like end a running child and are remembered instead of ending this process,
// so that the caller can tidy up.
void process_defer_interrupts(void);
bool process_was_interrupted(void);

// NULL when the variable is unset or empty.
const char *environment_value(const char *name);
