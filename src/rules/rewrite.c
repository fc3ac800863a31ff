#include "rules/rewrite.h"

#include "glsl/directives.h"

typedef struct {
    Word *bracket, *bracket_outside_directive, *directive, *guard;
} Reading;

static void pad(Rewrite *rewrite) {
    for (size_t i = 0; i < WORD_PADDING; i++)
        VEC_PUSH(rewrite->arena, &rewrite->words, (Word){0});
}

static void follow_conditionals(Reading *reading, Word *hash, Atom kind) {
    Word *branch = reading->guard;
    if (directive_opens(kind)) {
        hash->opening = reading->guard = hash;
    } else if (branch && (kind == A_ELIF || kind == A_ELSE)) {
        hash->opening = branch->opening;
        hash->guard = branch->guard;
        reading->guard = hash;
    } else if (branch && kind == A_ENDIF) {
        ((Word *)branch->opening)->endif = hash;
        hash->guard = reading->guard = (Word *)branch->guard;
    }
}

static void follow_brackets(Reading *reading, Word *word) {
    bool closes = word->atom == A_RPAREN || word->atom == A_RBRACKET || word->atom == A_RBRACE;
    if (closes && reading->bracket && reading->bracket->directive == word->directive) {
        reading->bracket->closer = word;
        reading->bracket = (Word *)reading->bracket->enclosing;
    }
    word->enclosing = reading->bracket;
    word->depth = reading->bracket ? reading->bracket->depth + 1 : 0;
    if (word->atom == A_LPAREN || word->atom == A_LBRACKET || word->atom == A_LBRACE)
        reading->bracket = word;
}

static void add_part(Rewrite *rewrite, Atom name, TokenSpan tokens) {
    VEC_PUSH(rewrite->arena, &rewrite->parts,
             (Part){.name = name, .first = rewrite->words.items + rewrite->words.count});
    Part *part = &VEC_LAST(&rewrite->parts);
    Reading reading = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token->kind == TOKEN_NEWLINE && reading.directive && span_atom(tokens, i - 1) != A_BACKSLASH) {
            reading.directive = NULL;
            reading.bracket = reading.bracket_outside_directive;
        }
        if (token->kind == TOKEN_NEWLINE || token->atom == A_BACKSLASH)
            continue;
        VEC_PUSH(rewrite->arena, &rewrite->words,
                 (Word){token->atom, (TokenKind)token->kind, token->origin.offset, origin_end(token->origin),
                        .part = part, .guard = reading.guard});
        Word *word = &VEC_LAST(&rewrite->words);
        if (token->atom == A_HASH && !reading.directive) {
            reading.directive = word;
            reading.bracket_outside_directive = reading.bracket;
            follow_conditionals(&reading, word, span_atom(tokens, i + 1));
        }
        word->directive = reading.directive;
        if (reading.directive) {
            reading.directive->closer = word;
            word->guard = reading.directive->guard;
        }
        follow_brackets(&reading, word);
        map_add(rewrite->arena, &rewrite->spelt, word->atom);
    }
    part->end = rewrite->words.items + rewrite->words.count;
    pad(rewrite);
}

// Words and parts point at each other, so neither list may grow afterwards.
static Rewrite *rewrite_new(Arena *arena, const Source *source, size_t parts, size_t tokens) {
    Rewrite *rewrite = ARENA_NEW(arena, Rewrite);
    *rewrite = (Rewrite){.arena = arena, .source = source};
    VEC_RESERVE(arena, &rewrite->parts, parts + 1);
    VEC_RESERVE(arena, &rewrite->words, tokens + (parts + 1) * WORD_PADDING);
    pad(rewrite);
    return rewrite;
}

static Strings included_parts(const Rewrite *rewrite, Arena *arena, const Part *from, Map *reached) {
    Strings names = {0};
    VEC_PUSH(arena, &names, atom_text(from->name));
    map_add(arena, reached, (uintptr_t)from);
    for (size_t i = 0; i < names.count; i++) {
        const Part *part = i ? rewrite_part_named(rewrite, atom_of(names.items[i])) : from;
        EACH_WORD_IN(word, part) {
            const Part *next = word->kind == TOKEN_HEADER ? rewrite_part_named(rewrite, word->atom) : NULL;
            if (next && map_add(arena, reached, (uintptr_t)next))
                VEC_PUSH(arena, &names, word_text(word));
        }
    }
    return names;
}

bool part_reaches(const Rewrite *rewrite, const Part *from, const Part *part) {
    Arena scratch = {0};
    Map reached = {0};
    included_parts(rewrite, &scratch, from, &reached);
    bool found = map_get(&reached, (uintptr_t)part) != NULL;
    arena_release(&scratch);
    return found;
}

static void mark_stage(Rewrite *rewrite, const YamlNode *reference, Stage stage) {
    const Part *named = rewrite_part_referred(rewrite, reference->text);
    Map reached = {0};
    if (!named || part_is_in(named, stage))
        return;
    included_parts(rewrite, rewrite->arena, named, &reached);
    VEC_EACH (Part, part, &rewrite->parts)
        part->stages |= map_get(&reached, (uintptr_t)part) ? 1U << stage : 0;
}

Rewrite *rewrite_of_effect(Arena *arena, const Effect *effect) {
    size_t tokens = 0;
    VEC_EACH (const Chunk *const, block, &effect->blocks)
        tokens += (*block)->tokens.count;
    Rewrite *rewrite = rewrite_new(arena, effect->source, effect->blocks.count, tokens);
    rewrite->effect = effect;
    VEC_EACH (const Chunk *const, block, &effect->blocks)
        add_part(rewrite, (*block)->name, TOKEN_SPAN((*block)->tokens));
    VEC_EACH (const Pass, pass, &effect->passes)
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (yaml_is(yaml_get(pass->node, stage_key(stage)), YAML_STRING))
                mark_stage(rewrite, yaml_get(pass->node, stage_key(stage)), stage);
    return rewrite;
}

Rewrite *rewrite_of_code(Arena *arena, const Source *source) {
    Origin unclosed = {0};
    CleanText clean = strip_comments_as_driver(arena, source, &unclosed);
    Tokens tokens = lex(arena, &clean, 0, clean.length);
    Rewrite *rewrite = rewrite_new(arena, source, 1, tokens.count);
    add_part(rewrite, A_NONE, TOKEN_SPAN(tokens));
    return rewrite;
}

const Word *word_at(const Rewrite *rewrite, uint32_t offset) {
    EACH_WORD(word, rewrite)
    if (word->start <= offset && offset < word->end)
        return word;
    return NULL;
}

const Word *part_find(const Part *part, const char *list) {
    EACH_WORD_IN(word, part)
    if (word->kind == TOKEN_WORD && word_is(word, list))
        return word;
    return NULL;
}

const Word *rewrite_find(const Rewrite *rewrite, const char *list) {
    const Word *found = NULL;
    for (size_t i = 0; i < rewrite->parts.count && !found; i++)
        found = part_find(&rewrite->parts.items[i], list);
    return found;
}

const Part *rewrite_part_named(const Rewrite *rewrite, Atom name) {
    VEC_EACH (const Part, part, &rewrite->parts)
        if (part->name == name)
            return part;
    return NULL;
}

const Word *word_next(const Word *word, Atom atom) {
    for (const Word *next = word; next->part && next->depth >= word->depth; next++)
        if (next->atom == atom && next->depth == word->depth && next->directive == word->directive)
            return next;
    return NULL;
}

const Word *function_body(const Word *name) {
    const Word *close = name[1].atom == A_LPAREN ? name[1].closer : NULL;
    bool defines = close && name->kind == TOKEN_WORD && word_is_at_file_scope(name) &&
                   close[1].atom == A_LBRACE && close[1].closer;
    return defines ? close + 1 : NULL;
}

const Word *word_outermost_guard(const Word *word) {
    const Word *guard = word->guard;
    while (guard && guard->guard)
        guard = guard->guard;
    return guard ? guard->opening : NULL;
}

bool word_is_guarded_by(const Word *word, const char *list) {
    for (const Word *guard = word->guard; guard; guard = guard->guard)
        for (const Word *inside = guard->opening; inside <= guard->opening->closer; inside++)
            if (word_is(inside, list))
                return true;
    return false;
}

const Word *declaration_scope_end(const Word *declared) {
    const Word *close = declared->enclosing ? declared->enclosing->closer : NULL;
    if (close && close->atom == A_RPAREN && close[1].atom == A_LBRACE && close[1].closer)
        return close[1].closer;
    return close ? close : declared;
}

const Word *layout_before_word(const Word *keyword) {
    const Word *open = keyword[-1].atom == A_RPAREN && !keyword[-1].directive ? keyword[-2].enclosing : NULL;
    return open && open[-1].atom == A_LAYOUT ? open - 1 : NULL;
}

const Part *rewrite_part_referred(const Rewrite *rewrite, const char *reference) {
    return rewrite_part_named(rewrite, atom_intern(reference, strcspn(reference, ":")));
}
