// Reads and edits the text of a file's words, in the indentation of the lines around them. Edits go into
// `rewrite->edits`, and leave the words as they were.
#pragma once

#include "rewrite/syntax.h"

Origin words_origin(const Rewrite *rewrite, const Word *first, const Word *last);
// With the comments between them.
char *words_source(const Rewrite *rewrite, const Word *first, const Word *last);
// On one line, without comments.
char *words_code(const Rewrite *rewrite, const Word *first, const Word *last);
char *word_indentation(const Rewrite *rewrite, const Word *word);
bool word_starts_line(const Rewrite *rewrite, const Word *word);

// The comments that belong to a declaration which has its lines to itself.
typedef struct {
    bool stands_alone;
    uint32_t start, end; // of the declaration and its comments
    Strings above;
    const char *beside; // with the space before it; "" when there is none
} Remarks;
Remarks remarks_around(const Rewrite *rewrite, const Word *first, const Word *last);

// `wanted`, with a number after it if the file has that name or it was handed out before.
const char *rewrite_fresh_name(Rewrite *rewrite, const char *wanted);

void rewrite_bytes(Rewrite *rewrite, uint32_t start, uint32_t end, const char *text);
// Later lines of the text get the indentation of the first word's line.
void rewrite_words(Rewrite *rewrite, const Word *first, const Word *last, const char *text);
void rewrite_word(Rewrite *rewrite, const Word *word, const char *text);
// Takes the line too, when nothing else is on it.
void rewrite_delete(Rewrite *rewrite, const Word *first, const Word *last);
// Replaces every mention of `name`.
void rewrite_rename(Rewrite *rewrite, const char *name, const char *replacement);
// Replaces the name in an `#include`, keeping its brackets or quotes.
void rewrite_include(Rewrite *rewrite, const Word *name, const char *replacement);
// Gives a closed `layout(...)` these items, or deletes it when there are none.
void rewrite_layout(Rewrite *rewrite, const Word *layout, const Strings *items);
// Ends the declaration at a comma, and starts another with `start`.
void rewrite_split_declaration(Rewrite *rewrite, const Word *comma, const char *start);
// Takes the `f` from a number such as `1.0f`, which ES 1.00 refuses. Does nothing to any other word.
void rewrite_without_suffix(Rewrite *rewrite, const Word *word);

void rewrite_lines_before(Rewrite *rewrite, const Word *word, const char *lines);
void rewrite_lines_after(Rewrite *rewrite, const Word *word, const char *lines);
// Adds declarations after the part's opening `#version`, extensions and precision statements.
void rewrite_lines_on_top(Rewrite *rewrite, const Part *part, const char *lines);
// Adds statements at the start of the block that `brace` opens.
void rewrite_lines_inside(Rewrite *rewrite, const Word *brace, const char *lines);
