// Interned strings. Equal text gives an equal Atom for the life of the process, on any thread.
// The numbers depend on timing, so never let their order reach the output.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint32_t Atom;

enum {
    A_NONE, // the empty string
#define ATOM(constant, spelling) constant,
#include "base/atom_list.h"
#undef ATOM
    KNOWN_ATOM_COUNT
};

Atom atom_intern(const char *bytes, size_t length);
Atom atom_of(const char *text);
// NUL-terminated.
const char *atom_text(Atom atom);
size_t atom_length(Atom atom);
