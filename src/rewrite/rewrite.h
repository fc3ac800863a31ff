// A file's GLSL as its author wrote it, before any include or macro, and the edits gathered for it.
// Repairs and conversions work on this view, so that they reach every branch and every unused function.
// A function that looks for something returns NULL when there is none.
#pragma once

#include "effect/effect.h"

typedef struct Word Word;
typedef VEC(const Word *) Words;

// One `CCProgram`, or the whole of a file that has none.
typedef struct {
    Atom name;
    const Word *first, *end;
    Words includes;  // the name in each `#include`
    unsigned stages; // one bit for each stage that a pass uses it in, directly or by `#include`
} Part;
typedef VEC(const Part *) Parts;

// A token. Empty words pad each part, so looking up to WORD_PADDING words around needs no bounds check.
struct Word {
    Atom atom;
    TokenKind kind;
    uint32_t start, end;      // bytes
    size_t depth;             // of the brackets of any kind around it
    const Part *part;         // NULL for padding
    const Word *directive;    // the `#` of the directive that it is in
    const Word *guard;        // the `#` of the innermost `#if`, `#elif` or `#else` around it
    const Word *enclosing;    // the innermost opening bracket around it
    const Word *closer;       // of an opening bracket; of a `#`, the last word of the directive
    const Word *opening;      // of the `#` of a branch: that of its `#if`
    const Word *endif;        // of the `#` of an `#if`: that of its `#endif`
    const Word *type;         // of a name where it is declared with a built-in type
    const Word *next_mention; // of a name
};

enum { WORD_PADDING = 8 };

typedef struct {
    Arena *arena;
    const Source *source;
    const Effect *effect; // NULL for a chunk or a plain shader
    VEC(Part) parts;
    VEC(Word) words;
    Map parts_by_name, first_mentions;
    Map fresh_names; // that were handed out
    Edits edits;
} Rewrite;

Rewrite *rewrite_of_effect(Arena *arena, const Effect *effect);
Rewrite *rewrite_of_code(Arena *arena, const Source *source);

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none
// Meets the padding between parts too, but not that at either end.
#define EACH_WORD(word, rewrite)                                                                             \
    for (const Word *word = (rewrite)->words.items + WORD_PADDING;                                           \
         word < (rewrite)->words.items + (rewrite)->words.count - WORD_PADDING; word++)
#define EACH_WORD_IN(word, of_part) for (const Word *word = (of_part)->first; word < (of_part)->end; word++)
#define EACH_MENTION(word, rewrite, name)                                                                    \
    for (const Word *word = first_mention(rewrite, name); word; word = word->next_mention)
// NOLINTEND(bugprone-macro-parentheses)

static inline const char *word_text(const Word *word) {
    return atom_text(word->atom);
}

// Whether it is one of the space-separated words of `list`.
static inline bool word_is(const Word *word, const char *list) {
    return word->atom && text_in_list(word_text(word), list);
}

static inline bool word_is_type(const Word *word) {
    return word->kind == TOKEN_WORD && type_named(word->atom).base != TYPE_UNKNOWN;
}

static inline bool part_is_in(const Part *part, Stage stage) {
    return part && (part->stages >> stage & 1U);
}

static inline const Word *first_mention(const Rewrite *rewrite, Atom name) {
    return map_get(&rewrite->first_mentions, name);
}

static inline const Part *part_named(const Rewrite *rewrite, Atom name) {
    return map_get(&rewrite->parts_by_name, name);
}

// The first mention of any of the space-separated names, in the file, or in one part unless that is NULL.
const Word *rewrite_find(const Rewrite *rewrite, const char *names);
const Word *part_find(const Rewrite *rewrite, const Part *part, const char *names);
// The word that holds the byte at `offset`.
const Word *word_at(const Rewrite *rewrite, uint32_t offset);
// The next `atom` from `word` on that is in the same brackets and the same statement.
const Word *word_next(const Word *word, Atom atom);

// The program that a pass's `name` or `name:entry` names.
const Part *part_referred(const Rewrite *rewrite, const char *reference);
const Part *part_of_pass(const Rewrite *rewrite, const Pass *pass, Stage stage);
// The file's own programs that `from` includes, at any depth, and then `from`. Empty when it is NULL.
Parts parts_reached(const Rewrite *rewrite, const Part *from);
bool part_reaches(const Rewrite *rewrite, const Part *from, const Part *part);
// The view of each chunk file of the user's that the effect includes.
typedef VEC(const Rewrite *) Rewrites;
Rewrites rewrites_of_own_chunks(const Rewrite *rewrite);
