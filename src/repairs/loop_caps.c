// A loop that WebGL1 refuses becomes one that counts to a constant cap and breaks on its own condition.
#include "repairs/repairs.h"

#include <math.h>

enum { LEAST_CAP = 128, MOST_CAP = 32768, MOST_HOPS = 2 };

// A `for`, `while` or `do`. Clauses that it lacks are empty.
typedef struct {
    const Word *keyword, *header_end, *last;
    Phrase start, condition, step, body;
} Loop;

static bool split_header(Loop *loop) {
    const Word *first = word_next(loop->keyword + 2, A_SEMICOLON);
    const Word *second = first && first < loop->header_end ? word_next(first + 1, A_SEMICOLON) : NULL;
    if (!second || second > loop->header_end)
        return false;
    loop->start = (Phrase){loop->keyword + 2, first - 1};
    loop->condition = (Phrase){first + 1, second - 1};
    loop->step = (Phrase){second + 1, loop->header_end - 1};
    return true;
}

// Returns false for a loop that is malformed, or that the preprocessor has a hand in.
static bool read_loop(const Word *keyword, Loop *loop) {
    const Word *last = statement_end(keyword);
    if (!last)
        return false;
    Phrase none = {keyword + 1, keyword};
    *loop = (Loop){.keyword = keyword, .header_end = keyword, .last = last, .start = none, .step = none};
    if (keyword->atom == A_DO) {
        loop->body = (Phrase){keyword + 1, statement_end(keyword + 1)};
        loop->condition = (Phrase){loop->body.last + 3, last - 2};
        return true;
    }
    loop->header_end = keyword[1].closer;
    loop->condition = (Phrase){keyword + 2, loop->header_end - 1};
    loop->body = (Phrase){loop->header_end + 1, last};
    for (const Word *word = keyword; word <= loop->header_end; word++)
        if (word->directive)
            return false;
    return keyword->atom == A_WHILE || split_header(loop);
}

static const Word *loop_keyword(const Rewrite *rewrite, const Word *word) {
    if (word_is(word, "for while do"))
        return word;
    for (const Word *bracket = word->enclosing; bracket; bracket = bracket->enclosing)
        if (bracket->atom == A_LPAREN && bracket[-1].atom == A_FOR)
            return bracket - 1;
    const Word *keyword = NULL;
    EACH_MENTION (index, rewrite, word->atom)
        if (index < word && index->type && index->type[-2].atom == A_FOR)
            keyword = index->type - 2;
    return keyword;
}

static const char *phrase_code(const Rewrite *rewrite, Phrase phrase) {
    return words_code(rewrite, phrase.first, phrase.last);
}

// The index that the loop declares, or NULL.
static const Word *own_index(const Loop *loop) {
    const Word *name = skip_precision(loop->start.first) + 1;
    return name <= loop->start.last && name->type ? name : NULL;
}

// What `i++`, `++i` or `i += NUMBER` adds; 0 for any other step.
static double step_size(const Loop *loop) {
    const Word *step = loop->step.first;
    if (loop->step.last == step + 1 && (step->atom == A_INCREMENT || step[1].atom == A_INCREMENT))
        return 1;
    bool adds_number = step[1].atom == A_ADD_ASSIGN && step[2].kind == TOKEN_NUMBER;
    return loop->step.last == step + 2 && adds_number ? signed_number(step + 2) : 0;
}

static double largest_in_property(const Rewrite *rewrite, const Word *name) {
    double largest = 0;
    for (size_t i = 0; rewrite->effect && i < rewrite->effect->passes.count; i++) {
        const YamlNode *properties = yaml_get(rewrite->effect->passes.items[i].node, "properties");
        const YamlNode *property = yaml_get(properties, word_text(name));
        const YamlNode *numbers[] = {yaml_get(property, "value"),
                                     yaml_at(yaml_get(yaml_get(property, "editor"), "range"), 1)};
        for (size_t j = 0; j < COUNT_OF(numbers); j++)
            if (yaml_is(numbers[j], YAML_NUMBER))
                largest = fmax(largest, fabs(numbers[j]->number));
    }
    return largest;
}

// The largest number in the words, or in the properties, macros and initialisers that they name.
static double largest_number(const Rewrite *rewrite, Phrase phrase, size_t hops, Map *seen) {
    double largest = 0;
    for (const Word *word = phrase.first; word <= phrase.last; word++) {
        if (word->kind == TOKEN_NUMBER)
            largest = fmax(largest, fabs(signed_number(word)));
        if (word->kind != TOKEN_WORD || word_is_type(word) || !map_add(rewrite->arena, seen, word->atom))
            continue;
        largest = fmax(largest, largest_in_property(rewrite, word));
        EACH_MENTION (name, rewrite, word->atom) {
            const Word *end = is_defined_macro(name) ? name->directive->closer : NULL;
            if (name->type && name[1].atom == A_ASSIGN)
                end = word_next(name, A_SEMICOLON);
            if (end && hops)
                largest = fmax(largest, largest_number(rewrite, (Phrase){name + 1, end}, hops - 1, seen));
        }
    }
    return largest;
}

// A power of two with room for a run from minus to plus the largest number in sight.
static int choose_cap(const Rewrite *rewrite, const Loop *loop) {
    Map seen = {0};
    double reach = fmax(largest_number(rewrite, loop->start, MOST_HOPS, &seen),
                        largest_number(rewrite, loop->condition, MOST_HOPS, &seen));
    double turns = 2 * fmax(reach, 1) / (step_size(loop) > 0 ? step_size(loop) : 1);
    int cap = LEAST_CAP;
    while (cap <= turns && cap < MOST_CAP)
        cap *= 2;
    return cap;
}

static bool is_written(const Word *name) {
    return is_assignment_operator(name[1].atom) || word_is(name + 1, "++ --") || word_is(name - 1, "++ --");
}

// For `TYPE i = NUMBER; ...; i++`, the condition that allows `cap` turns; otherwise NULL. Such a loop keeps
// its index, which may then still index an array.
static const char *counting_bound(const Rewrite *rewrite, const Loop *loop, int cap) {
    const Word *index = own_index(loop);
    if (!index || !word_is(index->type, "int float") || index[1].atom != A_ASSIGN || step_size(loop) <= 0)
        return NULL;
    const Word *number = index + 2 + (index[2].atom == A_MINUS);
    const Word *stepped = loop->step.first + (loop->step.first->atom == A_INCREMENT);
    if (number != loop->start.last || number->kind != TOKEN_NUMBER || stepped->atom != index->atom)
        return NULL;
    for (const Word *use = stepped->next_mention; use && use <= loop->last; use = use->next_mention)
        if (is_written(use))
            return NULL;
    const char *bound = arena_printf(rewrite->arena, "%.9g", signed_number(number) + cap * step_size(loop));
    bool needs_point = index->type->atom == A_FLOAT && !strpbrk(bound, ".e");
    return arena_printf(rewrite->arena, "%s < %s%s", word_text(index), bound, needs_point ? ".0" : "");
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
    uint32_t start = loop->header_end->end + (uint32_t)strspn(text + loop->header_end->end, " \t\r\n");
    Strings statements = text_split(arena, lines, '\n');
    VEC_PUSH(arena, &statements, arena_strndup(arena, text + start, loop->body.last->end - start));
    const char *indentation = word_indentation(rewrite, loop->keyword);
    const char *separator = arena_printf(arena, "\n%s  ", indentation);
    rewrite_bytes(rewrite, loop->header_end->end, loop->last->end,
                  arena_printf(arena, " {%s%s\n%s}%s", separator, text_join(arena, &statements, separator),
                               indentation, after));
}

// Whether the loop's first clause, as a statement before it, needs braces to keep its meaning.
static bool needs_own_block(const Rewrite *rewrite, const Loop *loop) {
    const Word *block = loop->keyword->enclosing;
    if (!starts_statement(loop->keyword) || !block || !block->closer)
        return true;
    // What is declared in the brackets before a block shares its scope.
    const Word *first = block[-1].atom == A_RPAREN && block[-2].enclosing ? block[-2].enclosing : block;
    for (const Word *name = loop->start.first; name <= loop->start.last; name++)
        EACH_MENTION (other, rewrite, name->type ? name->atom : A_NONE)
            if ((first <= other && other < loop->keyword) || (loop->last < other && other < block->closer))
                return true;
    return false;
}

// The name depends only on the file and the loop, so that nested loops can be repaired in one round.
static const char *counter_name(const Rewrite *rewrite, const Loop *loop) {
    const char *name = own_index(loop) ? word_text(own_index(loop)) : "loop";
    do
        name = arena_printf(rewrite->arena, "%sTurn", name);
    while (first_mention(rewrite, atom_of(name)));
    return name;
}

static void count_turns(Rewrite *rewrite, const Loop *loop, int cap, const char *leave) {
    Arena *arena = rewrite->arena;
    const char *start = phrase_code(rewrite, loop->start);
    const char *step = phrase_code(rewrite, loop->step);
    const char *turn = counter_name(rewrite, loop);
    bool has_block = *start && needs_own_block(rewrite, loop);
    const char *header = arena_printf(arena, "for (int %s = 0; %s < %d; %s++)", turn, turn, cap, turn);
    if (*start)
        header = arena_printf(arena, "%s%s;\n%s", has_block ? "{ " : "", start, header);
    rewrite_words(rewrite, loop->keyword, loop->header_end, header);
    if (loop->keyword->atom == A_DO)
        leave = arena_printf(arena, "if (%s > 0) %s", turn, leave);
    // Stepping at the top keeps `continue` right.
    if (*step)
        leave = arena_printf(arena, "if (%s > 0) %s;\n%s", turn, step, leave);
    open_body(rewrite, loop, leave, has_block ? " }" : "");
}

void cap_loop(Rewrite *rewrite, const Word *word) {
    const Word *keyword = loop_keyword(rewrite, word);
    Loop loop = {0};
    if (!keyword || !read_loop(keyword, &loop))
        return;
    int cap = choose_cap(rewrite, &loop);
    const char *condition = phrase_code(rewrite, loop.condition);
    const char *leave = arena_printf(rewrite->arena, LOOP_CAP_REMARK "%d turns for WebGL1", cap);
    if (*condition)
        leave = arena_printf(rewrite->arena, "if (!(%s)) break; %s", condition, leave);
    const char *bound = *condition ? counting_bound(rewrite, &loop, cap) : NULL;
    if (bound) {
        rewrite_words(rewrite, loop.condition.first, loop.condition.last, bound);
        open_body(rewrite, &loop, leave, "");
    } else {
        count_turns(rewrite, &loop, cap, leave);
    }
}
