#include "rules/rewrite.h"

Origin words_origin(const Rewrite *rewrite, const Word *first, const Word *last) {
    return (Origin){.source = rewrite->source, .offset = first->start, .length = last->end - first->start};
}

char *words_source(const Rewrite *rewrite, const Word *first, const Word *last) {
    return arena_strndup(rewrite->arena, rewrite->source->text + first->start,
                         last < first ? 0 : last->end - first->start);
}

char *words_code(const Rewrite *rewrite, const Word *first, const Word *last) {
    Buffer code = {.arena = rewrite->arena};
    for (const Word *word = first; word <= last; word++)
        buffer_printf(&code, "%s%s", word > first && word->start > word[-1].end ? " " : "", word_text(word));
    return buffer_text(&code);
}

char *word_indentation(const Rewrite *rewrite, const Word *word) {
    Bytes indentation = source_indentation(rewrite->source, word->start);
    return arena_strndup(rewrite->arena, indentation.data, indentation.length);
}

const char *rewrite_fresh_name(Rewrite *rewrite, const char *wanted) {
    const char *name = wanted;
    for (size_t number = 2; !map_add(rewrite->arena, &rewrite->spelt, atom_of(name)); number++)
        name = arena_printf(rewrite->arena, "%s%zu", wanted, number);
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

void rewrite_lines_before(Rewrite *rewrite, const Word *word, const char *lines) {
    Bytes indentation = source_indentation(rewrite->source, word->start);
    bool starts_line = indentation.data + indentation.length == rewrite->source->text + word->start;
    rewrite_bytes(rewrite, word->start, word->start,
                  indented(rewrite, word_indentation(rewrite, word),
                           arena_printf(rewrite->arena, "%s%s\n", starts_line ? "" : "\n", lines)));
}

static void add_lines_after(Rewrite *rewrite, const Word *word, const char *indentation, const char *lines) {
    const char *rest = rewrite->source->text + word->end;
    const char *next = rest + strspn(rest, " \t");
    bool ends_line = !*next || is_line_end(*next) || text_starts_with(next, "//");
    uint32_t offset = word->end + (ends_line ? (uint32_t)strcspn(rest, "\r\n") : 0);
    rewrite_bytes(
        rewrite, offset, offset,
        indented(rewrite, indentation, arena_printf(rewrite->arena, "\n%s%s", lines, ends_line ? "" : "\n")));
}

void rewrite_lines_after(Rewrite *rewrite, const Word *word, const char *lines) {
    add_lines_after(rewrite, word, word_indentation(rewrite, word), lines);
}

void rewrite_lines_inside(Rewrite *rewrite, const Word *brace, const char *lines) {
    const char *outer = word_indentation(rewrite, brace);
    const char *inner = word_indentation(rewrite, brace + 1);
    add_lines_after(rewrite, brace,
                    strlen(inner) > strlen(outer) ? inner : arena_printf(rewrite->arena, "%s  ", outer),
                    lines);
}

void rewrite_lines_on_top(Rewrite *rewrite, const Part *part, const char *lines) {
    const Word *last = NULL;
    for (const Word *word = part->first; word && word < part->end; word = word ? word + 1 : NULL) {
        bool is_setting = word->atom == A_PRECISION || word_starts_directive(word, A_VERSION) ||
                          word_starts_directive(word, A_EXTENSION);
        if (!word->directive && !is_setting)
            break;
        word = word->directive ? word->closer : word_next(word, A_SEMICOLON);
        last = is_setting && word ? word : last;
    }
    const Word *guard = last ? word_outermost_guard(last) : NULL;
    if (guard && guard->endif) {
        // A conditional that also holds declarations may hold a use, so the lines go before all of it.
        const Word *code = guard;
        while (code < guard->endif && (code->directive || code->atom != A_LBRACE))
            code++;
        if (code < guard->endif) {
            rewrite_lines_before(rewrite, guard, lines);
            return;
        }
        last = guard->endif->closer;
    }
    if (last)
        rewrite_lines_after(rewrite, last, lines);
    else if (part->first < part->end)
        rewrite_lines_before(rewrite, part->first, lines);
}

void rewrite_rename(Rewrite *rewrite, const char *name, const char *replacement) {
    Atom atom = atom_of(name);
    EACH_WORD(word, rewrite)
    if (word->atom == atom && word->kind == TOKEN_WORD)
        rewrite_word(rewrite, word, replacement);
}
