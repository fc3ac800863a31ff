// A file's GLSL as its author wrote it, before any include or macro, and the edits gathered for it.
// Repairs and conversions work on this view, so that they reach every branch and every unused function.
#pragma once

#include "effect/effect.h"

typedef struct Word Word;

// One `CCProgram`, or the whole of a file that has none.
typedef struct {
    Atom name;
    const Word *first, *end;
    unsigned stages; // one bit for each stage that a pass uses it in, directly or by `#include`
} Part;

// A token. Empty words pad each part, so looking up to WORD_PADDING words around needs no bounds check.
struct Word {
    Atom atom;
    TokenKind kind;
    uint32_t start, end;   // bytes
    size_t depth;          // of the brackets of any kind around it
    const Part *part;      // NULL for padding
    const Word *directive; // the `#` of the directive that it is in
    const Word *guard;     // the `#` of the innermost `#if`, `#elif` or `#else` around it
    const Word *enclosing; // the innermost opening bracket around it
    const Word *closer;    // of an opening bracket; of a `#`, the last word of the directive
    const Word *opening;   // of the `#` of a branch: that of its `#if`
    const Word *endif;     // of the `#` of an `#if`: that of its `#endif`
};

enum { WORD_PADDING = 8 };

typedef struct {
    Arena *arena;
    const Source *source;
    const Effect *effect; // NULL for a chunk or a plain shader
    VEC(Part) parts;
    VEC(Word) words;
    Map spelt; // the atoms of all words, and the names handed out since
    Edits edits;
} Rewrite;

Rewrite *rewrite_of_effect(Arena *arena, const Effect *effect);
Rewrite *rewrite_of_code(Arena *arena, const Source *source);

#define EACH_WORD(word, rewrite) VEC_EACH (const Word, word, &(rewrite)->words)
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration takes none
#define EACH_WORD_IN(word, of_part) for (const Word *word = (of_part)->first; word < (of_part)->end; word++)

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

// A name just after a built-in type.
static inline bool word_is_declared(const Word *word) {
    return word->kind == TOKEN_WORD && word_is_type(word - 1) && word[-1].directive == word->directive;
}

static inline bool word_is_at_file_scope(const Word *word) {
    return word->part && !word->depth && !word->directive;
}

static inline bool word_starts_directive(const Word *word, Atom kind) {
    return word->directive == word && word[1].atom == kind && word[1].directive == word;
}

static inline bool part_is_in(const Part *part, Stage stage) {
    return part && (part->stages >> stage & 1U);
}

// These return NULL when there is none.
const Word *word_at(const Rewrite *rewrite, uint32_t offset);
const Word *part_find(const Part *part, const char *list);
const Word *rewrite_find(const Rewrite *rewrite, const char *list);
const Part *rewrite_part_named(const Rewrite *rewrite, Atom name);
// The program that a pass's `name` or `name:entry` names.
const Part *rewrite_part_referred(const Rewrite *rewrite, const char *reference);
// The next `atom` from `word` on that is in the same brackets.
const Word *word_next(const Word *word, Atom atom);
// The `{` of the function that `name` defines.
const Word *function_body(const Word *name);
// The `#` of the outermost `#if` around it.
const Word *word_outermost_guard(const Word *word);
// The `layout` just before a declaration's keyword.
const Word *layout_before_word(const Word *keyword);
// The last word for which a local or parameter hides a global of its name.
const Word *declaration_scope_end(const Word *declared);
// Whether a condition around it mentions one of `list`.
bool word_is_guarded_by(const Word *word, const char *list);
// Whether `part` is `from`, or is included by it through the file's own programs.
bool part_reaches(const Rewrite *rewrite, const Part *from, const Part *part);

// rewrite_edits.c
Origin words_origin(const Rewrite *rewrite, const Word *first, const Word *last);
// With the comments between them.
char *words_source(const Rewrite *rewrite, const Word *first, const Word *last);
// On one line, without comments.
char *words_code(const Rewrite *rewrite, const Word *first, const Word *last);
char *word_indentation(const Rewrite *rewrite, const Word *word);
// `wanted`, with a number after it if the file has that name already.
const char *rewrite_fresh_name(Rewrite *rewrite, const char *wanted);

void rewrite_bytes(Rewrite *rewrite, uint32_t start, uint32_t end, const char *text);
// Later lines of the text get the indentation of the word's line.
void rewrite_words(Rewrite *rewrite, const Word *first, const Word *last, const char *text);
void rewrite_word(Rewrite *rewrite, const Word *word, const char *text);
void rewrite_delete(Rewrite *rewrite, const Word *first, const Word *last);
void rewrite_lines_before(Rewrite *rewrite, const Word *word, const char *lines);
void rewrite_lines_after(Rewrite *rewrite, const Word *word, const char *lines);
// Adds declarations after the part's opening directives and precision statements.
void rewrite_lines_on_top(Rewrite *rewrite, const Part *part, const char *lines);
// Adds statements at the start of the block that `brace` opens.
void rewrite_lines_inside(Rewrite *rewrite, const Word *brace, const char *lines);
// Replaces every word that spells `name`.
void rewrite_rename(Rewrite *rewrite, const char *name, const char *replacement);
