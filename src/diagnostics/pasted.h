// Characters that look like ASCII punctuation or spaces, and come from a web page or an input method.
#pragma once

#include "base/source.h"

#define PASTED_CURE "text pasted from a web page or typed with an input method often has these"

typedef struct {
    Origin origin;
    int code_point;
} PastedCharacter;

typedef VEC(PastedCharacter) PastedCharacters;

// The ASCII character that this one stands for, or 0.
char ascii_twin(int code_point);
// Says what the character is, and what it is not.
const char *pasted_description(Arena *arena, const PastedCharacter *character);
// Those in some YAML or JSON that stand where syntax would: outside comments, quotes and prose.
PastedCharacters find_pasted_syntax(Arena *arena, Origin range);
