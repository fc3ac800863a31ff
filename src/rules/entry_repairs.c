#include "rules/repair_edits.h"

#include "glsl/builtins.h"
#include "rules/manifest_edits.h"

// The last word of a mention of the stage's result, or NULL.
static const Word *result_end(const Word *word, Stage stage) {
    if (!part_is_in(word->part, stage))
        return NULL;
    if (stage == STAGE_VERTEX)
        return word_is(word, "gl_Position") && word[-1].atom != A_INVARIANT ? word : NULL;
    if (word->atom == A_FRAG_DATA)
        return word_is(word + 2, "0") && word[1].closer == word + 3 ? word + 3 : NULL;
    return word->atom == A_FRAG_COLOR ? word : NULL;
}

static bool is_main(const Word *word, Stage stage) {
    return word->atom == A_MAIN && word[-1].atom == A_VOID && part_is_in(word->part, stage) &&
           function_body(word);
}

// The one mention of the result in `main`, when it is the assignment that ends it.
static const Word *closing_assignment(const Word *body, Stage stage) {
    const Word *found = NULL;
    for (const Word *word = body; word < body->closer; word++) {
        if (word->atom == A_RETURN || (found && result_end(word, stage)))
            return NULL;
        found = result_end(word, stage) ? word : found;
    }
    bool closes = found && found->enclosing == body && found->guard == body->guard && !found->directive &&
                  (found[-1].directive || word_is(found - 1, "; { }")) &&
                  result_end(found, stage)[1].atom == A_ASSIGN &&
                  word_next(found, A_SEMICOLON) == body->closer - 1;
    return closes ? found : NULL;
}

typedef struct {
    Rewrite *rewrite;
    Stage stage;
    const char *entry, *variable;
    bool is_global; // some mention is outside `main`
    Map returned;   // the mentions that became a `return`
} Entries;

static void return_variable(const Entries *entries, const Word *body) {
    Rewrite *rewrite = entries->rewrite;
    Arena *arena = rewrite->arena;
    if (!entries->is_global)
        rewrite_lines_inside(rewrite, body, arena_printf(arena, "vec4 %s = vec4(0.0);", entries->variable));
    for (const Word *word = body; word < body->closer; word++)
        if (word->atom == A_RETURN && word[1].atom == A_SEMICOLON)
            rewrite_word(rewrite, word, arena_printf(arena, "return %s", entries->variable));
    const char *outer = word_indentation(rewrite, body->closer);
    const char *inner = word_indentation(rewrite, body + 1);
    rewrite_lines_before(rewrite, body->closer,
                         arena_printf(arena, "%sreturn %s;",
                                      text_starts_with(inner, outer) ? inner + strlen(outer) : "",
                                      entries->variable));
}

static void convert_main(Entries *entries, const Word *name) {
    Rewrite *rewrite = entries->rewrite;
    const Word *body = function_body(name);
    rewrite_word(rewrite, name - 1, "vec4");
    rewrite_word(rewrite, name, entries->entry);
    if (name[2].atom == A_VOID)
        rewrite_word(rewrite, name + 2, "");
    const Word *assignment = entries->is_global ? NULL : closing_assignment(body, entries->stage);
    if (!assignment) {
        return_variable(entries, body);
        return;
    }
    const Word *equals = result_end(assignment, entries->stage) + 1;
    rewrite_words(rewrite, assignment, equals, equals[1].start == equals->end ? "return " : "return");
    map_add(rewrite->arena, &entries->returned, (uintptr_t)assignment);
}

static void name_entry(const Entries *entries, const Word *main) {
    Rewrite *rewrite = entries->rewrite;
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const YamlNode *reference = yaml_get(pass->node, stage_key(entries->stage));
        const Part *part = reference ? rewrite_part_named(rewrite, atom_of(reference->text)) : NULL;
        if (part && part_reaches(rewrite, part, main->part))
            manifest_replace(rewrite, reference,
                             arena_printf(rewrite->arena, "%s:%s", reference->text, entries->entry));
    }
}

static bool is_inside_main(const Word *word, Stage stage) {
    const Word *body = word->enclosing;
    while (body && body->enclosing)
        body = body->enclosing;
    return body && body->atom == A_LBRACE && is_main(body - 3 - (body[-2].atom == A_VOID), stage);
}

// Each program that a pass names declares it, above any program that it includes.
static void declare_global(const Entries *entries) {
    Rewrite *rewrite = entries->rewrite;
    Map declared = {0};
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const YamlNode *reference = yaml_get(pass->node, stage_key(entries->stage));
        const Part *part = reference ? rewrite_part_referred(rewrite, reference->text) : NULL;
        if (part && map_add(rewrite->arena, &declared, (uintptr_t)part))
            rewrite_lines_on_top(rewrite, part,
                                 arena_printf(rewrite->arena, "highp vec4 %s;", entries->variable));
    }
}

void return_stage_result(Rewrite *rewrite, Stage stage) {
    Entries entries = {.rewrite = rewrite, .stage = stage};
    bool has_main = false;
    bool is_mentioned = false;
    EACH_WORD(word, rewrite) {
        has_main |= is_main(word, stage);
        is_mentioned |= result_end(word, stage) != NULL;
        entries.is_global |= result_end(word, stage) && !is_inside_main(word, stage);
        if (word->atom == A_FRAG_DATA && !result_end(word, STAGE_FRAGMENT))
            return;
    }
    if (!rewrite->effect || !is_mentioned || (stage == STAGE_VERTEX && !has_main))
        return;
    entries.entry = rewrite_fresh_name(rewrite, stage_key(stage));
    entries.variable = rewrite_fresh_name(rewrite, stage == STAGE_VERTEX ? "clipPosition" : "fragColor");
    if (entries.is_global)
        declare_global(&entries);
    EACH_WORD(word, rewrite) {
        if (is_main(word, stage)) {
            convert_main(&entries, word);
            name_entry(&entries, word);
        } else if (result_end(word, stage) && !map_get(&entries.returned, (uintptr_t)word)) {
            rewrite_words(rewrite, word, result_end(word, stage), entries.variable);
        }
    }
}

static const Word *entry_body(const Rewrite *rewrite, const Part *part) {
    VEC_EACH (Program *const, program, &rewrite->effect->programs) {
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            const Expansion *expansion = (*program)->stages[stage];
            if (!expansion ||
                atom_intern(expansion->reference, strcspn(expansion->reference, ":")) != part->name)
                continue;
            EACH_WORD_IN(word, part)
            if (word->atom == (expansion->entry ? expansion->entry : A_MAIN) && function_body(word))
                return function_body(word);
        }
    }
    return NULL;
}

// Whether `word` is the `=` of a `TYPE name = value;` at file scope.
static bool is_plain_initializer(const Word *word) {
    const Word *end =
        word->atom == A_ASSIGN && word_is_at_file_scope(word) ? word_next(word, A_SEMICOLON) : NULL;
    const Word *comma = end ? word_next(word, A_COMMA) : NULL;
    return end && (!comma || comma > end) && word_is_declared(word - 1) && !word->guard &&
           word[-3 - is_precision(word[-3].atom)].atom != A_CONST;
}

// Whether the value mentions a name that is no type, constant, macro or built-in function.
static bool reads_variables(const Word *equals, const Map *constants) {
    for (const Word *word = equals; word->atom != A_SEMICOLON; word++)
        if (word->kind == TOKEN_WORD && word[-1].atom != A_DOT && !word_is_type(word) &&
            !word_is(word, "true false") && !builtin_function(word->atom) && !map_get(constants, word->atom))
            return true;
    return false;
}

void defer_initializers(Rewrite *rewrite, const Part *part) {
    const Word *body = rewrite->effect ? entry_body(rewrite, part) : NULL;
    Map constants = {0};
    Strings statements = {0};
    for (const Word *word = part->first; body && word < body; word++) {
        bool is_number_macro =
            word[-1].atom == A_DEFINE && word[1].kind == TOKEN_NUMBER && word[2].directive != word->directive;
        if (is_number_macro ||
            (word_is_declared(word) && word[-2 - is_precision(word[-2].atom)].atom == A_CONST))
            map_add(rewrite->arena, &constants, word->atom);
        if (!is_plain_initializer(word) || !reads_variables(word, &constants))
            continue;
        const Word *end = word_next(word, A_SEMICOLON);
        VEC_PUSH(rewrite->arena, &statements, words_source(rewrite, word - 1, end));
        rewrite_bytes(rewrite, word[-1].end, end->start, "");
    }
    if (statements.count)
        rewrite_lines_inside(rewrite, body, text_join(rewrite->arena, &statements, "\n"));
}
