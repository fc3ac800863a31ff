#include "rewrite/code_edits.h"

Origin words_origin(const Rewrite *rewrite, const Word *first, const Word *last) {
    return (Origin){.source = rewrite->source, .offset = first->start, .length = last->end - first->start};
}

char *words_source(const Rewrite *rewrite, const Word *first, const Word *last) {
    return arena_strndup(rewrite->arena, rewrite->source->text + first->start,
                         last < first ? 0 : last->end - first->start);
}

char *words_code(const Rewrite *rewrite, const Word *first, const Word *last) {
    Buffer code = {.arena = rewrite->arena};
    for (const Word *word = first; word <= last; word++) {
        if (word > first && word->start > word[-1].end)
            buffer_putc(&code, ' ');
        buffer_puts(&code, word_text(word));
    }
    return buffer_text(&code);
}

char *word_indentation(const Rewrite *rewrite, const Word *word) {
    Bytes indentation = source_indentation(rewrite->source, word->start);
    return arena_strndup(rewrite->arena, indentation.data, indentation.length);
}

bool word_starts_line(const Rewrite *rewrite, const Word *word) {
    Bytes indentation = source_indentation(rewrite->source, word->start);
    return indentation.data + indentation.length == rewrite->source->text + word->start;
}

static Bytes without_indentation(Bytes line) {
    size_t indentation = strspn(line.data, " \t");
    return (Bytes){line.data + indentation, line.length - indentation};
}

static bool is_one_comment(Bytes line) {
    const char *close = text_starts_with(line.data, "/*") ? strstr(line.data + 2, "*/") : NULL;
    return text_starts_with(line.data, "//") || (close && close + 2 == line.data + line.length);
}

// What follows the word on its line, when that is only white space or a comment; otherwise no data.
static Bytes blank_rest_of_line(const Rewrite *rewrite, const Word *word) {
    const char *rest = rewrite->source->text + word->end;
    char next = rest[strspn(rest, " \t")];
    if (next && !is_line_end(next) && next != '/')
        return (Bytes){0};
    Bytes line = {rest, strcspn(rest, "\r\n")};
    return next != '/' || is_one_comment(without_indentation(line)) ? line : (Bytes){0};
}

Remarks remarks_around(const Rewrite *rewrite, const Word *first, const Word *last) {
    const Source *source = rewrite->source;
    Remarks remarks = {.start = first->start, .end = last->end, .beside = ""};
    Bytes rest = blank_rest_of_line(rewrite, last);
    if (!rest.data || !word_starts_line(rewrite, first))
        return remarks;
    remarks.stands_alone = true;
    remarks.end += (uint32_t)rest.length;
    if (without_indentation(rest).length)
        remarks.beside = arena_strndup(rewrite->arena, rest.data, rest.length);

    uint32_t own_line = source_line(source, first->start);
    uint32_t line = own_line;
    while (line > 1 && is_one_comment(without_indentation(source_line_text(source, line - 1))))
        line--;
    for (; line < own_line; line++) {
        Bytes comment = without_indentation(source_line_text(source, line));
        if (!remarks.above.count)
            remarks.start = (uint32_t)(comment.data - source->text);
        VEC_PUSH(rewrite->arena, &remarks.above, arena_strndup(rewrite->arena, comment.data, comment.length));
    }
    return remarks;
}

const char *rewrite_fresh_name(Rewrite *rewrite, const char *wanted) {
    const char *name = wanted;
    size_t number = 1;
    while (first_mention(rewrite, atom_of(name)) ||
           !map_add(rewrite->arena, &rewrite->fresh_names, atom_of(name)))
        name = arena_printf(rewrite->arena, "%s%zu", wanted, ++number);
    return name;
}

static char *indented(const Rewrite *rewrite, const char *indentation, const char *text) {
    Buffer result = {.arena = rewrite->arena};
    for (const char *next = text; *next; next++) {
        buffer_putc(&result, *next);
        if (*next == '\n' && next[1] != '\n')
            buffer_puts(&result, indentation);
    }
    return buffer_text(&result);
}

void rewrite_bytes(Rewrite *rewrite, uint32_t start, uint32_t end, const char *text) {
    VEC_PUSH(rewrite->arena, &rewrite->edits, (Edit){rewrite->source, start, end, text});
}

void rewrite_words(Rewrite *rewrite, const Word *first, const Word *last, const char *text) {
    rewrite_bytes(rewrite, first->start, last->end,
                  strchr(text, '\n') ? indented(rewrite, word_indentation(rewrite, first), text) : text);
}

void rewrite_word(Rewrite *rewrite, const Word *word, const char *text) {
    rewrite_words(rewrite, word, word, text);
}

void rewrite_delete(Rewrite *rewrite, const Word *first, const Word *last) {
    Origin origin = words_origin(rewrite, first, last);
    origin.length += (uint32_t)strspn(rewrite->source->text + last->end, " \t");
    VEC_PUSH(rewrite->arena, &rewrite->edits, edit_delete(origin));
}

void rewrite_rename(Rewrite *rewrite, const char *name, const char *replacement) {
    EACH_MENTION (word, rewrite, atom_of(name))
        rewrite_word(rewrite, word, replacement);
}

void rewrite_include(Rewrite *rewrite, const Word *name, const char *replacement) {
    rewrite_bytes(rewrite, name->start + 1, name->end - 1, replacement);
}

void rewrite_layout(Rewrite *rewrite, const Word *layout, const Strings *items) {
    const Word *close = layout[1].closer;
    if (items->count)
        rewrite_words(rewrite, layout + 2, close - 1, text_join(rewrite->arena, items, ", "));
    else
        rewrite_delete(rewrite, layout, close);
}

void rewrite_split_declaration(Rewrite *rewrite, const Word *comma, const char *start) {
    rewrite_word(rewrite, comma,
                 arena_printf(rewrite->arena, "; %s%s", start, comma[1].start > comma->end ? "" : " "));
}

void rewrite_without_suffix(Rewrite *rewrite, const Word *word) {
    const char *text = word_text(word);
    bool is_fraction = word->kind == TOKEN_NUMBER && strpbrk(text, ".eE") && !strpbrk(text, "xXlL");
    if (is_fraction && strchr("fF", text[strlen(text) - 1]))
        rewrite_bytes(rewrite, word->end - 1, word->end, "");
}

void rewrite_lines_before(Rewrite *rewrite, const Word *word, const char *lines) {
    const char *text =
        arena_printf(rewrite->arena, "%s%s\n", word_starts_line(rewrite, word) ? "" : "\n", lines);
    rewrite_bytes(rewrite, word->start, word->start,
                  indented(rewrite, word_indentation(rewrite, word), text));
}

static void add_lines_after(Rewrite *rewrite, const Word *word, const char *indentation, const char *lines) {
    Bytes rest = blank_rest_of_line(rewrite, word);
    uint32_t offset = word->end + (uint32_t)rest.length;
    const char *text = arena_printf(rewrite->arena, "\n%s%s", lines, rest.data ? "" : "\n");
    rewrite_bytes(rewrite, offset, offset, indented(rewrite, indentation, text));
}

void rewrite_lines_after(Rewrite *rewrite, const Word *word, const char *lines) {
    add_lines_after(rewrite, word, word_indentation(rewrite, word), lines);
}

void rewrite_lines_inside(Rewrite *rewrite, const Word *brace, const char *lines) {
    const char *outer = word_indentation(rewrite, brace);
    const char *inner = word_indentation(rewrite, brace + 1);
    if (strlen(inner) <= strlen(outer))
        inner = arena_printf(rewrite->arena, "%s  ", outer);
    add_lines_after(rewrite, brace, inner, lines);
}

// The end of the last `#version`, `#extension` or precision statement that comes before any other code.
static const Word *last_setting(const Part *part) {
    const Word *last = NULL;
    for (const Word *word = part->first; word->directive || word->atom == A_PRECISION;) {
        const Word *end = word->directive ? word->closer : word_next(word, A_SEMICOLON);
        if (!end)
            break;
        if (!word->directive || word_is(word + 1, "version extension"))
            last = end;
        word = end + 1;
    }
    return last;
}

static bool holds_braces(const Word *guard) {
    for (const Word *word = guard; word < guard->endif; word++)
        if (word->atom == A_LBRACE && !word->directive)
            return true;
    return false;
}

void rewrite_lines_on_top(Rewrite *rewrite, const Part *part, const char *lines) {
    const Word *last = last_setting(part);
    const Word *guard = last ? outermost_guard(last) : NULL;
    bool is_conditional = guard && guard->endif;
    if (is_conditional && holds_braces(guard))
        rewrite_lines_before(rewrite, guard, lines); // A function in there may need the lines.
    else if (last)
        rewrite_lines_after(rewrite, is_conditional ? guard->endif->closer : last, lines);
    else if (part->first < part->end)
        rewrite_lines_before(rewrite, part->first, lines);
}
