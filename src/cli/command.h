// What a command is. Define one at file scope in this folder, as
//     const Command command_name = {...};
// The build collects every such line, and `--help` is made from them.
#pragma once

#include "base/vec.h"

#include <stdbool.h>

typedef enum {
    EXIT_CLEAN,
    EXIT_FINDINGS,
    EXIT_NOT_DONE, // usage, unreadable input, bad configuration, something missing
} ExitStatus;

// Exactly one of `flag`, `text` and `list` is set, and receives what the user gave.
typedef struct {
    const char *name;
    char letter;          // 0 when there is no short form
    const char *argument; // its name in the help; NULL for a flag
    const char *help;
    bool *flag;
    const char **text; // the last one wins
    Strings *list;     // one item for each time that it is given
} Option;

typedef struct {
    const char *name;
    int position; // in the list of commands
    const char *operands;
    const char *summary;
    const char *examples;  // one command on each line
    const Option *options; // ends with a zeroed one
    // The arena lasts until the program ends.
    ExitStatus (*run)(Arena *arena, const Strings *operands);
} Command;

extern const Command *const all_commands[];
extern const size_t all_commands_count;
