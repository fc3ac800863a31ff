// A loop that WebGL1 refuses becomes one that counts to a constant cap and breaks on its own condition.
#include "rules/repair_edits.h"

#include "base/limits.h"

#include <stdlib.h>

// Words from `first` to `last`; empty when `last` comes before `first`.
typedef struct {
    const Word *first, *last;
} Clause;

typedef struct {
    const Word *keyword, *header_end;
    Clause start, condition, step, body;
    const Word *last; // of the whole loop
} Loop;

// The last word of the statement that starts at `word`, or NULL.
static const Word *statement_end(const Word *word, size_t depth) {
    if (word->atom == A_LBRACE)
        return word->closer;
    if (word->directive || depth > LIMIT_NESTING)
        return NULL;
    if (word->atom == A_DO) {
        const Word *end = statement_end(word + 1, depth + 1);
        return end && end[1].atom == A_WHILE ? word_next(end + 1, A_SEMICOLON) : NULL;
    }
    if (word->atom != A_IF && word->atom != A_FOR && word->atom != A_WHILE)
        return word_next(word, A_SEMICOLON);
    const Word *end = word[1].closer ? statement_end(word[1].closer + 1, depth + 1) : NULL;
    return end && word->atom == A_IF && end[1].atom == A_ELSE ? statement_end(end + 2, depth + 1) : end;
}

static bool read_loop(const Word *keyword, Loop *loop) {
    const Word *last = keyword->directive ? NULL : statement_end(keyword, 0);
    Clause none = {keyword + 1, keyword};
    if (!last)
        return false;
    if (keyword->atom == A_DO) {
        const Word *body_end = statement_end(keyword + 1, 0);
        *loop = (Loop){keyword, keyword, none, {body_end + 3, last - 2}, none, {keyword + 1, body_end}, last};
        return true;
    }
    const Word *close = keyword[1].closer;
    *loop = (Loop){keyword, close, none, {keyword + 2, close - 1}, none, {close + 1, last}, last};
    if (keyword->atom == A_WHILE)
        return true;
    const Word *first = word_next(keyword + 2, A_SEMICOLON);
    const Word *second = first && first < close ? word_next(first + 1, A_SEMICOLON) : NULL;
    if (!second || second > close)
        return false;
    loop->start = (Clause){keyword + 2, first - 1};
    loop->condition = (Clause){first + 1, second - 1};
    loop->step = (Clause){second + 1, close - 1};
    return true;
}

static const char *clause_code(const Rewrite *rewrite, Clause clause) {
    return words_code(rewrite, clause.first, clause.last);
}

static bool mentions_write(const Loop *loop, Atom index) {
    for (const Word *word = loop->body.first; word <= loop->body.last; word++)
        if (word->atom == index && ((word[1].atom >= A_ASSIGN && word[1].atom <= A_OR_ASSIGN) ||
                                    word_is(word + 1, "++ --") || word_is(word - 1, "++ --")))
            return true;
    return false;
}

// For `TYPE i = NUMBER; ...; i++`, the bound that allows LOOP_CAP turns. Such a loop keeps its index, which
// may then still index an array.
static const char *counting_bound(const Rewrite *rewrite, const Loop *loop) {
    const Word *type = loop->start.first;
    const Word *step = loop->step.first;
    const Word *number = type + 3 + (type[3].atom == A_MINUS);
    if (!word_is(type, "int float") || type[2].atom != A_ASSIGN || number != loop->start.last ||
        number->kind != TOKEN_NUMBER || mentions_write(loop, type[1].atom))
        return NULL;
    bool by_one =
        loop->step.last == step + 1 && ((step->atom == type[1].atom && step[1].atom == A_INCREMENT) ||
                                        (step->atom == A_INCREMENT && step[1].atom == type[1].atom));
    bool by_number = loop->step.last == step + 2 && step->atom == type[1].atom &&
                     step[1].atom == A_ADD_ASSIGN && step[2].kind == TOKEN_NUMBER;
    if (!by_one && !by_number)
        return NULL;
    double bound = strtod(word_text(number), NULL) * (type[3].atom == A_MINUS ? -1 : 1) +
                   LOOP_CAP * (by_one ? 1 : strtod(word_text(step + 2), NULL));
    const char *text = arena_printf(rewrite->arena, "%.9g", bound);
    return arena_printf(rewrite->arena, "%s < %s%s", word_text(type + 1), text,
                        type->atom == A_FLOAT && !strpbrk(text, ".e") ? ".0" : "");
}

// Starts the body with `lines`, and follows the loop with `after`.
static void open_body(Rewrite *rewrite, const Loop *loop, const char *lines, const char *after) {
    Arena *arena = rewrite->arena;
    if (loop->body.first->atom == A_LBRACE) {
        rewrite_lines_inside(rewrite, loop->body.first, lines);
        if (*after || loop->last != loop->body.last)
            rewrite_words(rewrite, loop->body.last, loop->last, arena_printf(arena, "}%s", after));
        return;
    }
    // The whole body is replaced, so the repair of a loop inside it waits for the next round.
    const char *text = rewrite->source->text;
    const char *indentation = word_indentation(rewrite, loop->keyword);
    const char *separator = arena_printf(arena, "\n%s  ", indentation);
    Strings each = text_split(arena, lines, '\n');
    uint32_t start = loop->header_end->end + (uint32_t)strspn(text + loop->header_end->end, " \t\r\n");
    rewrite_bytes(rewrite, loop->header_end->end, loop->last->end,
                  arena_printf(arena, " {%s%s%s%.*s\n%s}%s", separator, text_join(arena, &each, separator),
                               separator, (int)(loop->body.last->end - start), text + start, indentation,
                               after));
}

static void count_turns(Rewrite *rewrite, const Loop *loop, const char *leave) {
    Arena *arena = rewrite->arena;
    const char *start = clause_code(rewrite, loop->start);
    const char *step = clause_code(rewrite, loop->step);
    // The name depends only on the file and the loop, so that repairs of nested loops can be made together.
    const char *turn =
        word_is_declared(loop->start.first + 1) && *start ? word_text(loop->start.first + 1) : "loop";
    do
        turn = arena_printf(arena, "%sTurn", turn);
    while (map_get(&rewrite->spelt, atom_of(turn)));
    const char *header = arena_printf(arena, "for (int %s = 0; %s < %d; %s++)", turn, turn, LOOP_CAP, turn);
    rewrite_words(rewrite, loop->keyword, loop->header_end,
                  *start ? arena_printf(arena, "{ %s;\n%s", start, header) : header);
    if (loop->keyword->atom == A_DO)
        leave = arena_printf(arena, "if (%s > 0) %s", turn, leave);
    // Stepping at the top keeps `continue` right.
    open_body(rewrite, loop, *step ? arena_printf(arena, "if (%s > 0) %s;\n%s", turn, step, leave) : leave,
              *start ? " }" : "");
}

static const Word *loop_keyword(const Word *word) {
    if (word_is(word, "for while do"))
        return word;
    for (const Word *bracket = word->enclosing; bracket; bracket = bracket->enclosing)
        if (bracket->atom == A_LPAREN && bracket[-1].atom == A_FOR)
            return bracket - 1;
    for (const Word *before = word; before->part; before--)
        if (before->atom == word->atom && before[-3].atom == A_FOR && word_is_declared(before))
            return before - 3;
    return NULL;
}

void cap_loop(Rewrite *rewrite, const Word *word) {
    const Word *keyword = loop_keyword(word);
    Loop loop = {0};
    if (!keyword || !read_loop(keyword, &loop))
        return;
    for (const Word *inside = keyword; inside <= loop.header_end; inside++)
        if (inside->directive)
            return;
    const char *condition = clause_code(rewrite, loop.condition);
    const char *leave = arena_printf(
        rewrite->arena, "%s" LOOP_CAP_REMARK "%d turns for WebGL1",
        *condition ? arena_printf(rewrite->arena, "if (!(%s)) break; ", condition) : "", LOOP_CAP);
    const char *bound = *condition ? counting_bound(rewrite, &loop) : NULL;
    if (!bound) {
        count_turns(rewrite, &loop, leave);
        return;
    }
    rewrite_words(rewrite, loop.condition.first, loop.condition.last, bound);
    open_body(rewrite, &loop, leave, "");
}
